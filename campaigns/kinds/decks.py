"""Decks that change during a campaign. A card that the site lacks is kept under its typed name."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from campaigns.entries import DeckChange, EntryError
from cardsite import limits
from cardsite.text import fold, listed
from rules.library import GameContent

MOST_CARDS = 300


def card_name(game: GameContent, card: str) -> str:
    facts = game.catalogue.find(card)
    return facts.name if facts else card


def settled(game: GameContent, deck: Counter[str], change: DeckChange) -> DeckChange:
    """The change with codes in place of the names that the deck or the catalogue knows."""
    held = {fold(card_name(game, card)): card for card in deck}

    def codes(cards: Mapping[str, int]) -> dict[str, int]:
        found = Counter[str]()
        for card, copies in cards.items():
            if not 0 < len(card) <= limits.NAME_LENGTH:
                raise EntryError(f"A card's name has 1 to {limits.NAME_LENGTH} characters.")
            facts = game.catalogue.find(card) or next(iter(game.catalogue.named(card)), None)
            found[held.get(fold(card)) or (facts.code if facts else card)] += copies
        return dict(found)

    return replace(change, add=codes(change.add), remove=codes(change.remove))


def changed(game: GameContent, deck: Counter[str], change: DeckChange) -> Counter[str]:
    if not change.add and not change.remove:
        raise EntryError("Name a card to add or to remove.")
    for card, copies in change.remove.items():
        if deck[card] < copies:
            name = card_name(game, card)
            raise EntryError(f"The deck has {deck[card]} of {name}, so {copies} can't be removed.")
    after = deck - Counter(change.remove) + Counter(change.add)
    if after.total() > MOST_CARDS:
        raise EntryError(f"A deck may hold at most {MOST_CARDS} cards here.")
    return after


def worded(game: GameContent, add: Mapping[str, int], remove: Mapping[str, int]) -> str:
    def named(cards: Mapping[str, int]) -> str:
        return listed([f"{n} " * (n > 1) + card_name(game, card) for card, n in cards.items()])

    changes = (("add", add), ("remove", remove))
    return "; ".join(f"{verb} {named(cards)}" for verb, cards in changes if cards)


def presented(game: GameContent, deck: Counter[str], start: Mapping[str, int]) -> dict[str, Any]:
    cards: list[dict[str, Any]] = [
        {
            "code": card if game.catalogue.find(card) else None,
            "name": card_name(game, card),
            "quantity": deck[card],
            "change": deck[card] - start.get(card, 0),
        }
        for card in {**start, **deck}
    ]
    return {"total": deck.total(), "cards": cards}
