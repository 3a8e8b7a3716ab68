"""What pages, the API and the command do with a pasted list."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy, tidy_lines
from decks import editing
from decks.contents import Contents
from decks.lists.reading import Reading, read_list
from decks.models import Deck
from decks.validation import UnknownFormatError, Verdict, check_format, default_format, validate
from rules.library import GameContent


class Judged(NamedTuple):
    contents: Contents
    verdict: Verdict


def judge_list(game: GameContent, source: str | bytes, format_name: str = "") -> Judged:
    """Raises `ListError` or `UnknownFormatError`."""
    reading = read_list(game, source).require_whole()
    contents = Contents(game, reading.cards.items())
    return Judged(
        contents, validate(contents, format_for(game, reading, format_name), reading.warnings)
    )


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
    reading = read_list(game, source, faction=leader.faction if leader else None)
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
