"""Proposing a repair for a saved deck, and accepting it."""

from decks import collection
from decks.contents import Contents
from decks.editing import editing
from decks.models import Deck
from decks.repair import Repair, repair
from rules.library import GameContent


def propose(game: GameContent, deck: Deck, only_owned: bool) -> Repair:
    owned = collection.owned(game, deck.owner) if only_owned else None
    return repair(Contents(game, deck.cards, deck.owner_id), deck.format, owned)


def accept(game: GameContent, deck: Deck, proposal: Repair) -> None:
    """Raises `StaleError` if the deck has changed since `propose`."""
    with editing(game, deck, deck.version) as draft:
        draft.cards = proposal.cards
