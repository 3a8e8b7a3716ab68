"""Players' decks and the publisher's catalogue, from ../shared."""

import json
from collections import Counter

from decks.contents import Contents
from decks.lists.writing import EXPORTS
from decks.models import Deck
from decks.repair import repair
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
