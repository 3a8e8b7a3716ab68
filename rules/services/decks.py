"""Fetches the deck behind a pasted link. Only its id is used, never its host."""

from msgspec.structs import replace

from cardsite.text import tidy, tidy_lines
from games.services import LinkedDeck
from rules.library import GameContent
from rules.services import switches
from rules.services.client import NoAnswerError, consult

_PRIVATE = "That deck is private. Make it public on its own site, or paste its list or code here."
_REFUSALS = {
    401: _PRIVATE,
    403: _PRIVATE,
    404: "There is no deck at that link. It may have been deleted, or the link cut short.",
}


class LinkError(ValueError):
    """The message is for the person who pasted the link."""


def is_deck_link(game: GameContent, link: str) -> bool:
    service = game.plugin.services.decks
    return bool(service and service.deck_id(link))


def fetch_deck(game: GameContent, link: str) -> LinkedDeck | None:
    """None if this is no link to the game's deck service. Raises `LinkError`."""
    service = game.plugin.services.decks
    deck_id = service.deck_id(link) if service else None
    if not service or not deck_id:
        return None
    if not switches.address(game, "decks"):
        raise LinkError(
            "This site's owner hasn't turned on deck links. Paste the deck's list or code instead."
        )
    try:
        deck = consult(game, "decks", lambda ask: service.deck(ask, deck_id), tuple(_REFUSALS))
    except NoAnswerError as error:
        failed = (
            f"Couldn't get that deck from the community's service: {error}. "
            "Try again in a few minutes, or paste the deck's list or code."
        )
        raise LinkError(_REFUSALS.get(error.status, failed)) from error
    if not deck.cards:
        raise LinkError("The deck at that link has no cards.")
    name, description = tidy(deck.name), tidy_lines(deck.description)
    return replace(deck, name=name, format=tidy(deck.format), description=description)
