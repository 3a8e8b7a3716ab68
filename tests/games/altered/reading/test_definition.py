from msgspec.structs import replace

from games.altered.definitions import bundled_cards, definitions
from games.altered.reading import definition
from games.altered.vocabulary import Abilities, Passive
from games.cards import CardFacts

ATLAS = definitions()["ALT_CORE_B_BR_20_C"]


def version(rarity, faction, text, cost):
    code = f"ALT_TEST_B_MU_70_{rarity}"
    rarity = "common" if rarity == "C" else "rare"
    return CardFacts(
        code,
        "Heron",
        "character",
        faction,
        rarity,
        cost,
        text=text,
        family="MU_70",
        origin="imported",
    )


COMMON = version("C", "muna", "", 1)
RARE = version("R1", "muna", "[Eternal].", 2)
TRANSFERRED = version("R2", "lyra", "[Defender].\n{J} Whistle.", 3)
UNIQUE = replace(COMMON, code="ALT_TEST_B_MU_70_U_5", rarity="unique", cost=None, origin="unlisted")


def test_every_bundled_card_plays_by_our_definition_with_no_caveat():
    assert all(definition(card) == definitions()[card.code] for card in bundled_cards())


def test_an_imported_card_plays_what_was_read_and_names_the_rest():
    played = definition(TRANSFERRED)
    assert played.abilities == Abilities(passives=(Passive("defender"),))
    assert played.caveats == ("This ability won't run: “{J} Whistle.”",)


def test_new_text_on_a_starter_card_wins_over_our_definition():
    played = definition(replace(ATLAS.facts, origin="imported", text="[Eternal]."))
    assert played.abilities.passives == (Passive("eternal"),)


def test_a_starter_card_in_another_language_falls_back_on_our_definition():
    played = definition(replace(ATLAS.facts, origin="imported", text="[Gigantesque]."))
    assert (played.abilities, played.caveats) == (ATLAS.abilities, ())


def test_an_unlisted_unique_plays_as_the_rare_of_its_faction():
    played = definition(UNIQUE, (COMMON, TRANSFERRED, RARE))
    assert (played.facts.code, played.facts.rarity, played.facts.cost) == (UNIQUE.code, "unique", 2)
    assert played.abilities.passives == (Passive("eternal"),)
    assert played.caveats == ("This Unique isn't listed, so it plays as the Rare Heron.",)


def test_a_unique_inherits_the_caveats_of_its_rare():
    played = definition(replace(UNIQUE, faction="lyra"), (COMMON, RARE, TRANSFERRED))
    assert played.facts.cost == 3
    assert played.caveats[1:] == definition(TRANSFERRED).caveats


def test_a_unique_plays_as_the_common_when_no_rare_is_listed():
    [caveat] = definition(UNIQUE, (COMMON,)).caveats
    assert "plays as the Common Heron" in caveat


def test_nothing_is_known_of_other_unlisted_cards():
    for played in (
        definition(UNIQUE, (ATLAS.facts,)),
        definition(replace(UNIQUE, rarity="rare"), (COMMON, RARE)),
    ):
        assert played.abilities == Abilities()
        assert played.caveats == ("Nothing is known of this card's numbers or abilities.",)
