import csv
import re
from collections import Counter
from typing import get_args

import pytest

from games import registry
from games.cards import DeckList
from games.shards import definitions
from games.shards.definitions import bundled, of_type
from games.shards.engine.resolve import VERBS
from games.shards.engine.setup import default_eleventh

PLUGIN = registry.plugin("shards")
FACTS = {card.name: card for card in PLUGIN.cards()}
PRINTED = [c for c in bundled().values() if c.set != "practice" and c.type != "master"]


def test_our_facts_equal_the_transcribed_list(shared):
    with (shared / "data/shards/cards.csv").open(encoding="utf-8") as file:
        rows = {row.pop("name"): row for row in csv.DictReader(file)}
    assert rows.keys() == {card.name for card in PRINTED}
    for card in PRINTED:
        row = rows[card.name]
        effect = row.pop("effect")
        ours = {key: str(getattr(card, key) or "") for key in row}
        assert ours | {"faction": card.faction.title()} == row
        thresholds = re.findall(r"\{M\}(\d+)", FACTS[card.name].text)
        assert thresholds == re.findall(r"\bM(\d+)", effect), card.name


def test_there_are_124_printed_cards_and_five_shard_masters():
    assert len(PRINTED) == 124
    assert {card.name: card.faction for card in of_type("master")} == {
        "Decima": "homodeus",
        "Tetra": "order",
        "Volos": "undergrowth",
        "Ko Syn Wu": "wraethe",
        "Rez": "aion",
    }


def test_cards_use_only_what_game_toml_declares():
    spec = registry.spec("shards")
    factions = {faction.slug for faction in spec.factions}
    assert factions - {card.faction for card in FACTS.values()} == {"prism"}
    for card in FACTS.values():
        assert card.faction in {*factions, ""}
        assert card.type in {each.slug for each in spec.types}
        assert card.stats.keys() <= {stat.key for stat in spec.stats}
        assert set(re.findall(r"\{(\w+)\}", card.text)) <= spec.symbols.keys()
        assert card.text


def test_every_verb_is_used_and_every_deed_has_a_function():
    kinds = (definitions.Gain, definitions.Copying, definitions.Boon, definitions.Harm)
    deeds = {name for kind in (*kinds, definitions.Deed) for name in get_args(kind)}
    cards = bundled().values()
    used = {e.do for c in cards for e in c.play + c.exhaust + c.each_turn + c.reward}
    assert used == deeds == VERBS.keys()
    assert {e.do for c in cards for e in c.always} == set(get_args(definitions.Trait))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Kiln Drone", "Gain 2 Gems. [Inspire]: 4 Gems instead."),
        ("Fungal Hermit", "Gain 1 Mastery.\n{M}10: Gain 5 Health."),
        ("Optio Crusher", "{E}: Gain 3 Power. {M}10: 5 Power instead."),
        ("War Bound", "{E}: If you have 2 or more Champions in play, gain 4 Power."),
    ],
)
def test_text_is_generated_from_the_effects(name, text):
    assert FACTS[name].text == text


def test_practice_cards_and_no_others_are_labelled_as_ours():
    ours = {card.name for card in FACTS.values() if "of ours" in card.note}
    assert ours == {card.name for card in of_type("boss", "attack", "shadow")}


@pytest.mark.parametrize("boss", of_type("boss"), ids=lambda boss: boss.code)
def test_a_fate_deck_is_six_attacks_and_two_groups_of_six(boss):
    sizes = Counter()
    for card in of_type("attack", "shadow"):
        if card.groups[0] in boss.groups:
            sizes[card.type, card.groups[0]] += card.copies
    assert sorted((kind, n) for (kind, _), n in sizes.items()) == [
        ("attack", 6),
        ("shadow", 6),
        ("shadow", 6),
    ]


def test_the_default_11th_cards_are_those_of_the_rulebook_and_the_ready_decks():
    rulebook = (registry.folder("shards") / "rulebook.md").read_text(encoding="utf-8")
    decks = {deck.slug: deck for deck in registry.ready_decks("shards")}
    for master in of_type("master"):
        code = default_eleventh(master)
        assert f"| {master.name} | {bundled()[code].name} |" in rulebook
        assert code in decks[f"nemesis-{master.code.lower()}"].cards


def measures(deck, mastery):
    return {measure.name: measure.value for measure in PLUGIN.measures(deck, mastery)}


@pytest.mark.parametrize(
    ("mastery", "gems", "power"),
    [(0, "4.5", "1.5"), (5, "5.0", "1.5"), (10, "5.0", "2.0"), (20, "5.5", "3.0")],
)
def test_a_starting_hand_is_half_of_the_decks_gems_and_power(mastery, gems, power):
    deck = registry.ready_lists("shards")["starting-deck"]
    assert measures(deck, mastery) == {"Gems per hand": gems, "Power per hand": power}


def test_at_30_mastery_the_expected_power_is_unlimited():
    deck = registry.ready_lists("shards")["starting-deck"]
    assert measures(deck, 30)["Power per hand"] == "Unlimited"


def test_measures_count_a_cards_own_mastery_and_a_deck_smaller_than_a_hand():
    deck = DeckList("Two", ((FACTS["Fungal Hermit"], 1), (FACTS["Terminal Crescents"], 1)))
    assert measures(deck, 9) == {
        "Gems per hand": "0.0",
        "Power per hand": "5.0",
        "Mastery per hand": "2.0",
        "Healing per hand": "5.0",
    }


def test_an_empty_deck_has_no_measures():
    assert measures(DeckList("Empty", ()), 0) == {}
