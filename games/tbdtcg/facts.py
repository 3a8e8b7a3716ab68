"""Converts between our definitions and the card facts that the rest of the site passes around."""

from functools import cache

from msgspec.structs import replace

from games.cards import CardFacts
from games.tbdtcg.definitions import STRENGTHS, TYPES, Card, practice_set
from games.tbdtcg.wording import card_text

NOTE = "A practice card: its name, numbers and text are ours."


@cache
def practice_facts() -> dict[str, CardFacts]:
    return {code: _facts(card) for code, card in practice_set().items()}


def define(card: CardFacts) -> Card:
    """How a card plays: its own numbers, with our effects if its text is still the one we wrote."""
    cost = max(0, card.cost or 0)
    strength = max(0, card.stats.get(STRENGTHS.get(card.type, ""), 0))
    ours = practice_facts().get(card.code)
    if ours and (ours.type, ours.text) == (card.type, card.text):
        return replace(practice_set()[card.code], name=card.name, cost=cost, strength=strength)
    kind = card.type if card.type in TYPES else "event"
    return Card(card.code, card.name, kind, card.faction, cost, strength, unread=True)


def _facts(card: Card) -> CardFacts:
    return CardFacts(
        code=card.code,
        name=card.name,
        type=card.type,
        faction=card.faction,
        cost=None if card.type == "leader" else card.cost,
        stats={STRENGTHS[card.type]: card.strength} if card.type in STRENGTHS else {},
        text=card_text(card),
        set="Practice",
        note=NOTE,
    )
