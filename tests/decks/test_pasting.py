"""What becomes of a pasted list or link, beyond the reading of its lines."""

import json

import pytest
from django.core.management import CommandError, call_command

from decks.contents import Contents
from decks.lists.entries import ListError
from decks.lists.writing import EXPORTS
from decks.models import Deck
from decks.pasting import deck_from, judge_list, paste_into, read_deck
from games import registry
from rules.library import get_game
from rules.one_offs.entering import enter
from tests import stand_ins
from tests.decks.building import HERO, KELON, as_list, read, starter
from tests.stand_ins import unique

services = stand_ins.services
UNIQUE = "ALT_CORE_B_AX_04_U_77"


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (b"", "The file is empty."),
        (b"\xef\xbb\xbf\r\n", "The file is empty."),
        (" \n", "The list is empty."),
        ("# a note\nCharacters (24)", "holds no card"),
        ("code,quantity", "holds no card"),
        ("2 Kelon Elementl", "Line 1: .* Did you mean Kelon Elemental?"),
    ],
)
def test_a_list_with_no_readable_card_never_empties_a_deck(altered, deck, source, says):
    with pytest.raises(ListError, match=says):
        paste_into(altered, deck, source, replace=True)
    assert Deck.objects.get(pk=deck.pk).quantities == starter()


def test_the_command_says_that_an_empty_file_is_empty(db, tmp_path):
    (tmp_path / "deck.txt").touch()
    with pytest.raises(CommandError, match="The file is empty") as refused:
        call_command("validate_deck", "altered", str(tmp_path / "deck.txt"))
    assert refused.value.returncode == 2


@pytest.mark.parametrize("form", EXPORTS)
@pytest.mark.parametrize(("whose", "into"), [("shards", "altered"), ("altered", "troopers")])
def test_another_games_list_says_whose_it_is(db, whose, into, form):
    game = get_game(whose)
    deck = Deck(game_id=whose, name="A", cards=list(registry.ready_decks(whose)[0].cards.items()))
    with pytest.raises(ListError, match=f"for {game.name}, not for {get_game(into).name}"):
        read_deck(get_game(into), EXPORTS[form].write(deck, Contents(game, deck.cards)))


@pytest.mark.parametrize(
    "message",
    [
        "http://localhost:9/decks/ID/",
        "Sierra & Oddball\nsee <https://cards.example/decks/ID/share/>.",
    ],
)
def test_a_link_to_a_deck_here_is_read_only_by_those_who_may_see_it(altered, deck, other, message):
    link = message.replace("ID", deck.pk)
    for viewer in (None, other):
        with pytest.raises(ListError, match="no such deck, or its owner hasn't shared it"):
            read_deck(altered, link, viewer)
    assert read_deck(altered, link, deck.owner).cards == starter()
    Deck.objects.filter(pk=deck.pk).update(sharing=Deck.Sharing.LINK)
    reading = read_deck(altered, link)
    assert (reading.cards, reading.details["name"]) == (starter(), "Mine")
    with pytest.raises(ListError, match="for Altered, not for Shards"):
        read_deck(get_game("shards"), link)


def test_a_communitys_link_brings_its_deck_its_format_and_its_uniques(altered, owner, services):
    services.add_card(unique(UNIQUE, cost=7))
    link = services.add_deck({HERO: 1, UNIQUE: 1}, name="Sparks", format="standard")
    deck = deck_from(altered, owner, read_deck(altered, f"Try this!\n{link}\n"))
    assert (deck.name, deck.format) == ("Sparks", "tournament")
    assert Contents(altered, deck.cards).known[UNIQUE].cost == 7


def test_a_link_that_cannot_be_followed_says_why(altered, services, monkeypatch):
    link, private = services.add_deck({HERO: 1}), services.add_deck({HERO: 1}, status=401)

    def refusal(source, game=altered):
        with pytest.raises(ListError) as refused:
            read_deck(game, source)
        return str(refused.value)

    assert "not a link to a deck that this site can read" in refusal(f"{services.url}/decks/1")
    assert "holds 2 links" in refusal(f"{link} {private}")
    assert "for Altered, not for Shards" in refusal(link, get_game("shards"))
    assert services.requests == []
    assert "is private" in refusal(private)
    services.fail("nonsense")
    assert "Try again in a few minutes" in refusal(link)
    monkeypatch.delenv("CARDSITE_ALTERED_DECKS_URL")
    assert "hasn't turned on deck links" in refusal(link)


def test_a_link_in_a_lists_comment_is_not_followed(altered, services):
    assert read_deck(altered, f"# {services.add_deck({KELON: 3})}\n1 {HERO}").cards == {HERO: 1}


def test_the_command_and_the_api_look_up_what_the_site_lacks(stranger, services, tmp_path, capsys):
    services.add_card(unique(UNIQUE, faction="MU"))
    services.add_card(unique("ALT_EOLE_B_AX_110_R2", name="Tinker", faction="LY"))
    (tmp_path / "deck.txt").write_text(as_list({HERO: 1, UNIQUE: 1}))
    with pytest.raises(SystemExit):
        call_command("validate_deck", "altered", str(tmp_path / "deck.txt"))
    assert "not Axiom, the Hero's faction: Kelon Elemental (Unique)" in capsys.readouterr().out
    body = {"decklist": f"{HERO}\nALT_EOLE_B_AX_110_R2"}
    found = stranger.api("POST", "games/altered/validate/", body).json()
    assert found["problems"][-1]["message"].endswith("faction: Tinker (Rare).")
    assert found["warnings"] == []


def test_a_failing_card_service_leaves_the_list_as_it_was(altered, services):
    services.fail("refuse")
    found = judge_list(altered, as_list({HERO: 1, UNIQUE: 1})).verdict
    assert (found.total, [warning.code for warning in found.warnings]) == (2, ["unlisted"])


def test_a_unique_without_its_number_is_never_taken_for_a_real_card(altered, services):
    services.add_card(unique("ALT_CORE_B_AX_04_U_1"))
    contents = judge_list(altered, "2 Kelon Elemental (U)").contents
    assert [line.card.origin for line in contents.lines] == ["unlisted"] * 2


def test_exports_carry_a_known_uniques_facts_and_read_back(altered, owner, services):
    entered, unknown = "ALT_CORE_B_AX_04_U_78", "ALT_CORE_B_AX_04_U_79"
    services.add_card(unique(UNIQUE, cost=7))
    stats = {"reserve": 1, "forest": 1, "mountain": 1, "water": 1}
    enter(altered, owner.pk, entered, cost=5, stats=stats, faction="axiom", text='=1, "a"\nb')
    cards = {HERO: 1, UNIQUE: 1, entered: 1, unknown: 1}
    deck = deck_from(altered, owner, read_deck(altered, as_list(cards)))
    contents = Contents(altered, deck.cards, owner.pk)
    texts = {form: export.write(deck, contents) for form, export in EXPORTS.items()}
    assert [read(altered, text) for text in texts.values()] == [cards] * 5
    written = json.loads(texts["json"])["cards"]
    assert [(card.get("cost"), card.get("origin")) for card in written] == [
        (None, None),
        (7, "imported"),
        (5, "entered"),
        (None, None),
    ]
    assert f"{UNIQUE},Kelon Elemental,unique,1,axiom,7,2,1,4,0," in texts["csv"]
    for form in ("text", "names"):
        assert f"1 {UNIQUE} # Kelon Elemental (Axiom, Hand cost 7, " in texts[form]
        assert texts[form].count("entered by a player") == 1


WRAPPINGS = ('"X"', "“X”", "« X »", "<X>", "(X)", "`X`", "**X**", "||X||", "X.", "X\u200b")
WRAPPINGS += ("Deck code: X", "Deck: X", "Deck #2: X")


@pytest.mark.parametrize("wrapping", [*WRAPPINGS, "_X_", "Have you seen X?"])
def test_a_link_is_read_however_a_message_wraps_it(altered, services, wrapping):
    link = services.add_deck({HERO: 1, KELON: 3})
    assert read_deck(altered, wrapping.replace("X", link)).cards == {HERO: 1, KELON: 3}


def test_a_link_from_a_pages_source_is_read(altered):
    link = "https://altered.re/pages/deck?lang=fr&amp;id=3f2b8c1e-1111-4222-8333-123456789abc"
    with pytest.raises(ListError, match="hasn't turned on deck links"):
        read_deck(altered, link)


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_deck_code_is_read_however_a_message_wraps_it(altered, deck, wrapping):
    code = EXPORTS["code"].write(deck, Contents(altered, deck.cards))
    for written in (code, f"%{ord(code[0]):X}{code[1:]}"):
        assert read(altered, wrapping.replace("X", written)) == starter()


def test_a_labelled_deck_code_beside_its_list_never_doubles_the_deck(altered, deck):
    code = "Deck code: " + EXPORTS["code"].write(deck, Contents(altered, deck.cards)).strip()
    for parts in ([code, as_list(starter())], [as_list(starter()), code], ["My robots", code]):
        assert read_deck(altered, "\n".join(parts)).cards == starter()


@pytest.mark.parametrize("written", ["(Unique) #77", "(Unique #77)", "(U) #0077"])
def test_a_unique_is_read_as_pages_write_it(altered, written):
    assert read(altered, f"1 Kelon Elemental {written}") == {UNIQUE: 1}


@pytest.mark.parametrize("hero_at", [0, 5, 99])
def test_two_lists_in_a_row_are_never_merged_silently(altered, hero_at):
    def lines(slug):
        cards = starter(slug)
        [hero] = [code for code in cards if altered.is_leader(altered.catalogue.find(code))]
        rest = [f"{n} {code}" for code, n in cards.items() if code != hero]
        return [*rest[:hero_at], f"1 {hero}", *rest[hero_at:]]

    [warning] = read_deck(altered, "\n".join(lines("axiom") + lines("muna"))).warnings
    assert "seems to lead a second deck" in warning.message
    assert read_deck(altered, "\n".join([*lines("axiom"), "1 ALT_CORE_B_MU_01_C"])).warnings == []
