"""What pages, the API and the command do with a pasted list."""

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy, tidy_lines
from decks import editing
from decks.contents import Contents
from decks.lists.entries import ListError
from decks.lists.reading import COLLECTION, DECK, Reading
from decks.lists.sources import read_source
from decks.models import Deck
from decks.naming import default_name
from decks.validation import UnknownFormatError, Verdict, check_format, default_format, validate
from games.cards import CardFacts
from rules.library import GameContent, get_game
from rules.services.cards import look_up


class Judged(NamedTuple):
    contents: Contents
    verdict: Verdict


def read_deck(
    game: GameContent, source: str | bytes, viewer: User | None = None, faction: str | None = None
) -> Reading:
    """A list or link that is to fill a deck, so it must hold a card. Raises `ListError`.

    It may ask outside services, so call it outside any transaction.
    """
    reading = _looked_up(game, source, viewer, faction)
    if not reading.cards:
        reading.require_whole()
        raise ListError("The list holds no card.")
    return reading


def read_collection(game: GameContent, source: str | bytes, viewer: User | None = None) -> Reading:
    """Raises `ListError`."""
    return read_source(game, source, COLLECTION, viewer, faction="")


def judge_list(
    game: GameContent, source: str | bytes, format_name: str = "", viewer: User | None = None
) -> Judged:
    """Raises `ListError` or `UnknownFormatError`."""
    chosen = format_name and check_format(game, format_name)
    reading = _looked_up(game, source, viewer).require_whole()
    game = game_after(game, reading)
    contents = Contents(game, reading.cards.items(), viewer.pk if viewer else None)
    return Judged(contents, validate(contents, format_for(game, reading, chosen), reading.warnings))


def _looked_up(
    game: GameContent, source: str | bytes, viewer: User | None, faction: str | None = None
) -> Reading:
    reading = read_source(game, source, DECK, viewer, faction)
    return dataclasses.replace(reading, learned=look_up(game, reading.cards))


def game_after(game: GameContent, reading: Reading) -> GameContent:
    """The game with any cards that reading the list has taught the site."""
    return get_game(game.slug) if reading.learned else game


def format_for(game: GameContent, reading: Reading, chosen: str) -> str:
    """The format that the user chose, or else the one that the list names."""
    if chosen:
        return check_format(game, chosen)
    try:
        return check_format(game, reading.details.get("format", ""))
    except UnknownFormatError as error:
        reading.warn("assumed", f"{error} Took the default.")
        return default_format(game)


def deck_from(game: GameContent, owner: User, reading: Reading, **given: Any) -> Deck:
    """Saves a new deck. What the user gave outranks what the list says of itself."""
    game = game_after(game, reading)
    leader = _leader(game, reading.cards)
    name = tidy(reading.details.get("name", ""))[: limits.NAME_LENGTH]
    fields = {
        "name": name or default_name(game, leader),
        "notes": tidy_lines(reading.details.get("notes", ""))[: limits.NOTES_LENGTH],
        "tags": clean_tags(reading.tags),
        "unread": reading.unread,
        **{key: value for key, value in given.items() if value},
        "format": format_for(game, reading, given.get("format") or ""),
    }
    return editing.create(game, owner, reading.cards, **fields)


def paste_into(game: GameContent, deck: Deck, source: str | bytes, replace: bool) -> Reading:
    """Adds a list's cards to a deck, or puts them in place of its own. Unread lines are kept."""
    leader = None if replace else _leader(game, deck.quantities)
    reading = read_deck(game, source, deck.owner, leader.faction if leader else None)
    with editing.editing(game_after(game, reading), deck) as draft:
        if replace:
            draft.cards.clear()
        for code, quantity in reading.cards.items():
            draft.add(code, quantity)
        deck.unread = reading.unread
    return reading


def _leader(game: GameContent, codes: Iterable[str]) -> CardFacts | None:
    return next(filter(game.is_leader, map(game.catalogue.find, codes)), None)


def clean_tags(tags: Iterable[str]) -> list[str]:
    cleaned = (tidy(tag).lstrip("#").lower()[: limits.TAG_LENGTH] for tag in tags)
    return list(dict.fromkeys(filter(None, cleaned)))[: limits.TAGS]
