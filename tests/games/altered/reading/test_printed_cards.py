"""The real catalogue."""

import json
from functools import cache

import msgspec
import pytest

from games import registry
from games.altered.codes import card_key
from games.altered.definitions import definitions
from games.altered.reading import definition
from games.altered.reading.special_cases import CASES, digest
from games.altered.reading.text import abilities_in, read, words_in
from games.altered.vocabulary import Abilities
from games.altered.wording import card_text

BOOSTER_CARDS = {
    "CORE": 510, "COREKS": 510, "ALIZE": 288, "BISE": 286, "CYCLONE": 317, "DUSTER": 304,
    "EOLE": 293, "FUGUE": 25,
}  # fmt: skip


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


def every_printing(shared):
    folders = (shared / "data/altered" / name for name in ("catalogue", "sets-2026"))
    return [
        card for each in folders for path in sorted(each.glob("*.json")) for card in cards_in(path)
    ]


@pytest.mark.parametrize(("set_code", "size"), BOOSTER_CARDS.items())
def test_every_booster_card_is_understood_in_full(shared, set_code, size):
    cards = boosters(shared, set_code).values()
    assert len(cards) == size
    assert [card.code for card in cards if reading_of(card).unread] == []


@pytest.mark.parametrize(("name", "size"), [("real-decks.json", 60), ("community/decks.json", 10)])
def test_no_listed_card_of_a_real_deck_has_a_caveat(shared, name, size):
    decks = json.loads((shared / "data/altered" / name).read_text("utf-8"))
    assert len(decks) == size
    by_code = {card.code: card for card in every_printing(shared)}
    by_key = {card_key(code): card for code, card in by_code.items()}
    codes = {code for deck in decks for code in deck["decklist"].split()[1::2] if "_U_" not in code}
    cards = [by_code.get(code) or by_key[card_key(code)] for code in sorted(codes)]
    assert [card.code for card in cards if definition(card).caveats] == []


def test_every_special_case_is_some_cards_ability(shared):
    texts = {text for card in every_printing(shared) for text in (card.text, card.footer)}
    printed = [words_in(ability) for text in texts for ability in abilities_in(text)]
    found = {digest(words[2:] if words[0] == "completed" else words) for words in printed}
    assert CASES.keys() - found == set()


def test_every_printing_can_be_worded_and_stored_and_drops_nothing_silently(shared):
    for card in every_printing(shared):
        played = definition(card)
        stored = msgspec.json.encode(played.abilities)
        assert msgspec.json.decode(stored, type=Abilities) == played.abilities
        has_text = bool(card.footer or card.text.partition("(")[0].strip("# "))
        assert played.caveats == (), card.code
        assert not has_text or any(card_text(played.abilities)), card.code
