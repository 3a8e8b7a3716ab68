"""What pages, the API and the command do with a pasted list."""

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
from decks.validation import UnknownFormatError, Verdict, check_format, default_format, validate
from rules.library import GameContent


class Judged(NamedTuple):
    contents: Contents
    verdict: Verdict


def read_deck(
    game: GameContent, source: str | bytes, viewer: User | None = None, faction: str | None = None
) -> Reading:
    """A list or link that is to fill a deck, so it must hold a card. Raises `ListError`.

    It may ask outside services, so call it outside any transaction.
    """
    reading = read_source(game, source, DECK, viewer, faction)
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
    reading = read_source(game, source, DECK, viewer).require_whole()
    contents = Contents(game, reading.cards.items())
    return Judged(contents, validate(contents, format_for(game, reading, chosen), reading.warnings))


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
    leader = Contents(game, reading.cards.items()).leader
    name = tidy(reading.details.get("name", ""))[: limits.NAME_LENGTH]
    fields = {
        "name": name or (leader.name[: limits.NAME_LENGTH] if leader else f"New {game.name} deck"),
        "notes": tidy_lines(reading.details.get("notes", ""))[: limits.NOTES_LENGTH],
        "tags": clean_tags(reading.tags),
        "unread": reading.unread,
        **{key: value for key, value in given.items() if value},
        "format": format_for(game, reading, given.get("format") or ""),
    }
    return editing.create(game, owner, reading.cards, **fields)


def paste_into(game: GameContent, deck: Deck, source: str | bytes, replace: bool) -> Reading:
    """Adds a list's cards to a deck, or puts them in place of its own. Unread lines are kept."""
    leader = None if replace else Contents(game, deck.cards).leader
    reading = read_deck(game, source, deck.owner, leader.faction if leader else None)
    with editing.editing(game, deck) as draft:
        if replace:
            draft.cards.clear()
        for code, quantity in reading.cards.items():
            draft.add(code, quantity)
        deck.unread = reading.unread
    return reading


def clean_tags(tags: Iterable[str]) -> list[str]:
    cleaned = (tidy(tag).lstrip("#").lower()[: limits.TAG_LENGTH] for tag in tags)
    return list(dict.fromkeys(filter(None, cleaned)))[: limits.TAGS]
