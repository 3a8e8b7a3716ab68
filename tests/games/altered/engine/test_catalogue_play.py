"""Games between random legal decks from the publisher's whole catalogue."""

import random
from functools import cache

import pytest

from games import registry
from games.cards import DeckList
from tests.games.altered.invariants import played_soundly

PLUGIN = registry.plugin("altered")


@cache
def catalogue(shared):
    printings = [
        printing
        for path in sorted((shared / "data/altered/catalogue").glob("*.json"))
        for printing in PLUGIN.reader.read(path.name, path.read_text(encoding="utf-8"))
    ]
    printings.sort(key=lambda each: each.precedence)
    newest = {PLUGIN.card_key(each.card.code): each for each in printings}
    return [each.card for each in newest.values() if not each.status]


def legal_deck(cards, dice):
    """A Hero, and three copies each of five Rares and eight Commons, all of different names."""
    hero = dice.choice([card for card in cards if card.type == "hero"])
    pool = [c for c in cards if c.faction == hero.faction and c.type not in ("hero", "token")]
    dice.shuffle(pool)
    chosen = {}
    for rarity, size in (("rare", 5), ("common", 13)):
        for card in pool:
            if card.rarity == rarity and len(chosen) < size:
                chosen.setdefault(card.name, card)
    return DeckList("Random", ((hero, 1), *((card, 3) for card in chosen.values())))


@pytest.mark.parametrize("seed", range(16))
def test_random_decks_play_to_the_end_in_words_that_cite_real_rules(shared, seed):
    dice = random.Random(seed)
    assert played_soundly([legal_deck(catalogue(shared), dice) for _ in "ab"], seed).winners
