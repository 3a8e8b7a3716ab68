"""Where a card's picture is. Art is linked, never stored: only browsers ask for it."""

from games.cards import CardFacts
from rules.library import GameContent
from rules.services import switches


def has_art(game: GameContent) -> bool:
    return bool(switches.address(game, "art"))


def art_url(game: GameContent, card: CardFacts, language: str = "en") -> str:
    """Nothing while art is off. A one-off's picture is its family's illustration, with no text."""
    service, base = switches.art_service(game), switches.address(game, "art")
    path = service.path(card, language) if service and base else ""
    return path and base + path
