"""The figures on a deck's page."""

from collections.abc import Iterator

from games.altered.vocabulary import TERRAINS
from games.cards import CardFacts, DeckList, Measure
from games.odds import chance

OPENING_HAND, OPENING_MANA = 6, 3
Lines = list[tuple[CardFacts, int]]


def deck_measures(deck: DeckList) -> Iterator[Measure]:
    lines = [(card, n) for card, n in deck.cards if n > 0 and card.type not in ("hero", "token")]
    characters = [(card, n) for card, n in lines if card.type == "character" and card.cost]
    if not characters:
        return
    note = "Printed numbers only. Cards whose numbers are unknown are left out."
    mana = sum((card.cost or 0) * n for card, n in characters)
    for terrain in TERRAINS:
        total = sum(card.stats.get(terrain, 0) * n for card, n in characters)
        yield Measure(f"{terrain.title()} per mana", f"{total / mana:.2f}", note, "card.statistics")
    if _size(lines) >= OPENING_HAND:
        cheap = _size([(card, n) for card, n in characters if (card.cost or 0) <= OPENING_MANA])
        yield Measure(
            "A Character to play on Day 1",
            f"{chance(_size(lines), cheap, OPENING_HAND):.1%}",
            "The chance that your first six cards hold one with a Hand Cost of 3 or less.",
            "setup.mana",
        )


def _size(lines: Lines) -> int:
    return sum(n for _, n in lines)
