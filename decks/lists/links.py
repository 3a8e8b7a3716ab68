"""Follows a pasted link to a deck. It takes an id from the link, and never asks its host."""

import re

import msgspec
from django.http import Http404

from cardsite.accounts.models import User
from decks import access
from decks.contents import Contents
from decks.lists.entries import ListError, quoted
from decks.lists.lines import unescaped
from decks.lists.writing import EXPORTS
from decks.models import Deck
from rules.library import GameContent, all_games
from rules.services.decks import LinkError, fetch_deck, is_deck_link

_LONGEST = 1000  # of a message that shares a link
# A link ends at the first character that a deck's address never holds, such as a closing quote.
_LINK = re.compile(
    r"(?:https?://|\b(?:[a-z0-9-]+\.)+[a-z]{2,}(?::[0-9]+)?/)[\w.~:/?#@!$&+,;=%-]+", re.I
)
# A site answers to several names, and ids are random, so the host tells nothing.
_DECK = re.compile(r"/decks/([0-9a-z_-]+)")
_RANDOM_ID = re.compile(r"[0-9a-f]{24}(?![0-9a-z-])")


def links_in(text: str) -> list[str]:
    """Those of a short text, such as a chat's message, outside its comments."""
    if len(text) > _LONGEST or text.lstrip().startswith(("{", '["', "[{")):
        return []
    uncommented = re.sub(r"(?m)(?:^|\s)(?:#(?![0-9])|//).*", "", unescaped(text))
    return list(dict.fromkeys(link.rstrip(".,;:!?_~") for link in _LINK.findall(uncommented)))


def our_deck(link: str) -> str:
    """The id of the deck of ours that any of its pages' links names, if this is one."""
    found = _DECK.search(link)
    if found and (random := _RANDOM_ID.match(found[1])):
        return random[0]
    return found[1] if found and Deck.objects.ready().filter(pk=found[1]).exists() else ""


def linked_list(game: GameContent, link: str, viewer: User | None) -> str:
    """The deck behind the link, as text for `read_list`. Raises `ListError`."""
    if ours := our_deck(link):
        return _shared_deck(ours, viewer)
    try:
        deck = fetch_deck(game, link)
    except LinkError as error:
        raise ListError(str(error)) from error
    if deck is None:
        raise ListError(_why_not(game, link))
    cards = [{"code": code, "quantity": quantity} for code, quantity in deck.cards]
    details = {"name": deck.name, "format": deck.format, "description": deck.description}
    return msgspec.json.encode({**details, "deckCards": cards}).decode()


def _why_not(game: GameContent, link: str) -> str:
    if whose := next((each for each in all_games().values() if is_deck_link(each, link)), None):
        return f"This link is to a deck for {whose.name}, not for {game.name}."
    return (
        f"{quoted(link)} is not a link to a deck that this site can read. "
        "Export the deck there, and paste its list or its deck code."
    )


def _shared_deck(deck_id: str, viewer: User | None) -> str:
    try:
        game, deck = access.to_read(deck_id, viewer)
    except Http404 as error:
        raise ListError(
            "This site has no such deck, or its owner hasn't shared it. "
            "If the deck is on another site, paste its list or its deck code."
        ) from error
    return EXPORTS["json"].write(deck, Contents(game, deck.cards, deck.owner_id))
