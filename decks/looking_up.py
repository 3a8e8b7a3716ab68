"""Asks a game's card service about cards that the site doesn't know. Not for transactions."""

from collections.abc import Sequence

from decks.contents import Contents
from decks.models import Deck
from games.cards import CardFacts
from rules.library import GameContent, get_game
from rules.one_offs.finding import is_one_off
from rules.services import switches
from rules.services.cards import look_up


def looked_up(game: GameContent, deck: Deck) -> Contents:
    """The deck's cards, after another try at those that are unknown or were only typed in."""
    contents = Contents(game, deck.cards, deck.owner_id)
    if learn(game, [line.card for line in contents.lines]):
        return Contents(get_game(game.slug), deck.cards, deck.owner_id)
    return contents


def learn(game: GameContent, cards: Sequence[CardFacts]) -> bool:
    """Gives whether anything was learned, and so whether to find the game and cards again."""
    _follow_bans(game, cards)
    unsure = [card.code for card in cards if card.origin in ("unlisted", "entered")]
    return bool(unsure) and look_up(game, unsure)


def _follow_bans(game: GameContent, cards: Sequence[CardFacts]) -> None:
    """The daily round rechecks only the one-offs in use. Noting them once is enough."""
    known = tuple(c.code for c in cards if c.origin == "imported" and is_one_off(game, c))
    if known and switches.address(game, "cards"):
        game.memo(("bans followed", known), lambda: look_up(game, known))
