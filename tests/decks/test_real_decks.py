"""Players' decks and the publisher's catalogue, from ../shared."""

import json
import re
from collections import Counter

import pytest
from django.core.management import call_command

from decks.contents import Contents
from decks.lists.entries import ListError
from decks.lists.writing import EXPORTS, exports_for
from decks.models import Deck
from decks.pasting import judge_list
from decks.repair import repair
from decks.validation import communitys_format
from rules.library import get_game
from tests.decks.building import read, verdict


def load(shared, name):
    return json.loads((shared / "data/altered" / name).read_text(encoding="utf-8"))


def pairs(decklist):
    return [(line.split()[1], int(line.split()[0])) for line in decklist.splitlines()]


def test_60_real_decks_get_their_verdicts_and_survive_export_and_repair(real, shared):
    decks = load(shared, "real-decks.json")
    assert len(decks) == 60
    for each in decks:
        for source in (each["code"], each["decklist"]):
            for format_slug in ("standard", "tournament"):
                found = verdict(real, read(real, source), format_slug)
                assert {p.code for p in found.problems} == set(each[format_slug]), each["code"]
                assert found.total == each["total"]
        cards = read(real, each["decklist"])
        contents = Contents(real, cards.items())
        deck = Deck(game_id="altered", name="A deck", cards=list(cards.items()))
        for export in EXPORTS.values():
            assert read(real, export.write(deck, contents)) == cards
        mended = repair(contents, "standard")
        assert mended.verdict.legal
        assert bool(mended.changes) == bool(each["standard"])


def test_16_deck_code_vectors_hold_in_both_directions(altered, shared):
    vectors = load(shared, "deck-code-vectors.json")
    assert len(vectors) == 16
    for each in vectors:
        assert read(altered, each["code"]) == dict(pairs(each["decklist"])), each["name"]
        deck = Deck(cards=list(read(altered, each["decklist"]).items()))
        code = EXPORTS["code"].write(deck, Contents(altered, deck.cards))
        assert code == each["code"].rstrip("="), each["name"]


def test_every_name_in_both_languages_reads_as_its_own_card(real):
    catalogue = real.catalogue
    for card in catalogue.cards:
        tag = real.plugin.version_tag(card.code)
        for name in (card.name, *catalogue.other_names.get(card.code, ())):
            for line in (f"2 {name} ({tag})", f"{name.upper()} ({tag}) x2"):
                [(code, quantity)] = read(real, line).items()
                assert (catalogue.find(code).name, code.split("_")[-1], quantity) == (
                    card.name,
                    tag,
                    2,
                )
        assert catalogue.find(*read(real, card.name)).name == card.name


def test_every_printing_exports_as_a_code_of_the_same_card_or_is_named(real):
    refused = Counter()
    for card in real.catalogue.cards:
        for code in real.catalogue.codes_of(card.code):
            deck = Deck(cards=[(code, 1)])
            try:
                [back] = read(real, EXPORTS["code"].write(deck, Contents(real, deck.cards)))
            except ValueError as error:
                refused[code in str(error)] += 1
            else:
                assert real.catalogue.find(back) == card
    assert set(refused) <= {True}
    assert refused.total() < 30


def imported(shared, *paths):
    call_command("import_cards", "altered", *(str(shared / "data/altered" / p) for p in paths))
    return get_game("altered")


@pytest.mark.slow
def test_the_decks_codes_and_lists_of_2026(db, shared):
    game = imported(
        shared, "catalogue", "sets-2026", "uniques/factions", "community/frontier.s02.json"
    )
    decks = load(shared, "community/decks.json")
    assert len(decks) == 10
    for each in decks:
        format_slug = communitys_format(game, each["format"])
        found = judge_list(game, each["decklist"], format_slug).verdict
        assert {problem.code for problem in found.problems} <= {"banned"}, each["decklist"]
        assert found.total == each["total"]
        assert "serial" not in {warning.code for warning in found.warnings}
        deck = Deck(game_id="altered", cards=pairs(each["decklist"]))
        for export in exports_for(game).values():
            assert read(game, export.write(deck, Contents(game, deck.cards))) == deck.quantities

    codes = load(shared, "community/deck-codes.json")
    assert len(codes) == 18
    for each in codes:
        listed = {game.plugin.normal_code(code): n for code, n in pairs(each["decklist"])}
        cards = read(game, each["code"])
        if each["layout"] == "compact":  # whose lists have Exalted cards as Commons
            assert all(game.catalogue.find(c).rarity == "exalted" for c in cards.keys() - listed)
            cards = {re.sub("_E$", "_C", code): n for code, n in cards.items()}
        assert cards == listed, each["code"]

    outcomes = {}
    for path in (shared / "data/altered/lists").iterdir():
        try:
            found = judge_list(game, path.read_bytes()).verdict
        except ListError as error:
            outcomes[path.stem] = str(error)[:18]
        else:
            assert {warning.code for warning in found.warnings} <= {"unlisted", "season"}, path
            codes = {problem.code for problem in found.problems} - {"banned"}
            outcomes[path.stem] = (found.total, found.format, *codes)
    assert outcomes == {
        "collector-number": (40, "standard"),
        "comment-line": (6, "tournament", "deck_size"),
        "community-api-deck": (40, "frontier"),
        "foil-mark": (40, "standard"),
        "html-entity": (40, "standard"),
        "one-deck-hero-column": (40, "tournament"),
        "publisher-deck": (40, "tournament"),
        "sep-line": (7, "standard", "deck_size"),
        "serialized-hero": (40, "standard"),
        "spanish-headings": (4, "standard", "deck_size"),
        "two-decks": "This holds 2 decks",
        "wrong-faction-unique": (40, "standard", "faction"),
    }


@pytest.mark.slow
def test_with_the_ranges_the_60_keep_their_verdicts_and_no_faction_is_in_doubt(db, shared):
    game = imported(shared, "catalogue", "uniques/factions")
    for each in load(shared, "real-decks.json"):
        for format_slug in ("standard", "tournament"):
            found = verdict(game, read(game, each["code"]), format_slug)
            assert {p.code for p in found.problems} == set(each[format_slug]), each["code"]
            assert not [w for w in found.warnings if "faction" in w.message or w.code == "serial"]
