"""Asks a game's card service about cards that the site doesn't know. Not for transactions."""

from collections.abc import Sequence

from decks.contents import Contents
from decks.models import Deck
from games.cards import CardFacts
from rules.library import GameContent, get_game
from rules.services.cards import look_up


def looked_up(game: GameContent, deck: Deck) -> Contents:
    """The deck's cards, after another try at those that are unknown or were only typed in."""
    contents = Contents(game, deck.cards, deck.owner_id)
    if learn(game, [line.card for line in contents.lines]):
        return Contents(get_game(game.slug), deck.cards, deck.owner_id)
    return contents


def learn(game: GameContent, cards: Sequence[CardFacts]) -> bool:
    """Gives whether anything was learned, and so whether to find the game and cards again."""
    unsure = [card.code for card in cards if card.origin in ("unlisted", "entered")]
    return bool(unsure) and look_up(game, unsure)
