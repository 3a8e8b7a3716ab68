"""The real catalogue. Run with -s to see the share of each set that is understood."""

from functools import cache

import msgspec
import pytest

from games import registry
from games.altered.definitions import definitions
from games.altered.reading import definition
from games.altered.reading.text import read
from games.altered.vocabulary import Abilities
from games.altered.wording import card_text

# The least number of each set's booster cards that are understood in full.
FLOORS = {"CORE": 506, "COREKS": 506, "ALIZE": 265, "BISE": 261, "CYCLONE": 281, "DUSTER": 71}


@cache
def cards_in(path):
    reader = registry.plugin("altered").reader
    return [printing.card for printing in reader.read(path.name, path.read_text("utf-8"))]


def boosters(shared, set_code, folder="catalogue", language="EN"):
    if set_code in ("DUSTER", "EOLE", "FUGUE"):
        folder = "sets-2026"
    cards = cards_in(shared / f"data/altered/{folder}/{set_code}_{language}.json")
    return {card.code: card for card in cards if card.code.split("_")[2] == "B"}


def reading_of(card):
    return read(card.text, card.footer, is_spell=card.type == "spell")


@pytest.fixture
def starters(shared):
    printed = boosters(shared, "CORE")
    ours = [each for each in definitions().values() if each.facts.type != "token"]
    assert len(ours) == 126
    return [(each, printed[each.facts.code]) for each in ours]


def test_the_text_of_each_starter_card_reads_as_our_definition(starters):
    for ours, printed in starters:
        reading = reading_of(printed)
        assert (reading.abilities, reading.unread) == (ours.abilities, ()), printed.code


def test_each_starter_card_has_its_printed_name_costs_and_numbers(starters):
    for ours, printed in starters:
        for fact in ("name", "type", "faction", "rarity", "cost", "stats", "family"):
            assert getattr(ours.facts, fact) == getattr(printed, fact), printed.code
        assert set(ours.facts.subtypes) == set(printed.subtypes), printed.code


def test_our_tokens_are_the_printed_ones(shared):
    for ours in definitions().values():
        if ours.facts.type == "token" and ours.facts.name != "Oddball":  # it has no known card
            printed = boosters(shared, ours.facts.set)[ours.facts.code]
            assert (printed.name, printed.stats) == (ours.facts.name, ours.facts.stats)
            assert reading_of(printed).abilities == ours.abilities, printed.name


def test_the_starters_still_work_in_full_when_imported_in_french(shared, starters):
    french = boosters(shared, "CORE", "catalogue-fr", "FR")
    for ours, printed in starters:
        played = definition(french[printed.code])
        assert (played.abilities, played.caveats) == (ours.abilities, ()), printed.code


@pytest.mark.parametrize("set_code", FLOORS)
def test_most_of_each_set_is_understood_in_full(shared, set_code):
    cards = boosters(shared, set_code).values()
    understood = sum(not reading_of(card).unread for card in cards)
    print(f"\n{set_code}: {understood} of {len(cards)} ({understood / len(cards):.0%})")
    assert understood >= FLOORS[set_code]


def test_every_printing_can_be_worded_and_stored_and_drops_nothing_silently(shared):
    for path in (shared / "data/altered/catalogue").glob("*.json"):
        for card in cards_in(path):
            played = definition(card)
            stored = msgspec.json.encode(played.abilities)
            assert msgspec.json.decode(stored, type=Abilities) == played.abilities
            has_text = bool(card.footer or card.text.partition("(")[0].strip("# "))
            assert not has_text or played.caveats or any(card_text(played.abilities)), card.code
