"""Reads JSON and JSON Lines: ours, the community's and the publisher's."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from cardsite import sheets
from cardsite.text import tidy
from decks.lists.entries import LineError, ListError, quoted
from decks.lists.rows import read_row
from decks.lists.text import TextReader
from decks.lists.words import COLUMNS
from games.catalogue import with_line
from rules.catalogue import name_key
from rules.library import all_games

EXPORT_VERSION = 1
_CARD_LISTS = ("cards", "deckCards", "deckCardsByType")
_WRAPPERS = ("hydra:member", "member", "results", "decks", "deck", "data")
_LEADERS = ("hero", "leader", "alterator")
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*(?://|#).*")


def looks_like_json(text: str) -> bool:
    start = "".join(_COMMENT_LINE.sub("", text[:4000]).split())
    return start.startswith(("{", "[{", '["', "[[")) or start == "[]"


def read_json(reader: TextReader, text: str, most: int) -> None:
    """Decks, a list of cards, or an object of quantities by card."""
    values = _unwrapped(_decoded(_COMMENT_LINE.sub("", text)))
    items = [item for value in values for item in _cards(value)]
    if len(items) > most:
        raise ListError(f"The list has {len(items):,} entries; the limit is {most:,}.")
    for place, item in enumerate(items, 1):
        if error := _read_card(reader, place, item):
            reader.scan.fail(error)
    for deck in filter(_is_deck, values):
        _read_details(reader, deck)


def _decoded(text: str) -> Any:
    try:
        try:
            return msgspec.json.decode(text)
        except msgspec.DecodeError as fault:
            if "trailing characters" not in str(fault):
                raise
            return msgspec.json.Decoder().decode_lines(text)
    except (msgspec.DecodeError, UnicodeError) as fault:
        raise ListError(f"The list looks like JSON, but {with_line(fault, text)}.") from fault
    except RecursionError as fault:
        raise ListError("The JSON is nested too deeply.") from fault


def _is_deck(value: object) -> bool:
    return isinstance(value, dict) and any(key in value for key in _CARD_LISTS)


def _unwrapped(data: Any) -> list[Any]:
    """The decks or cards, without what an API puts around them."""
    if isinstance(data, dict) and not _is_deck(data):
        data = next(
            (data[key] for key in _WRAPPERS if isinstance(data.get(key), dict | list)), data
        )
    is_one = _is_deck(data) or (isinstance(data, dict) and _names_a_card(data))
    return [data] if is_one else _items(data)


def _names_a_card(item: Mapping[str, Any]) -> bool:
    return any(COLUMNS.get(sheets.heading_key(key)) in ("code", "name") for key in item)


def _cards(value: Any) -> Iterator[Any]:
    if not _is_deck(value):
        yield value
    elif isinstance(by_type := value.get("deckCardsByType"), dict):
        for group in by_type.values():
            yield from _items(group.get("deckUserListCard") if isinstance(group, dict) else group)
    else:
        yield from _items(next((value[key] for key in _CARD_LISTS if value.get(key)), []))


def _items(cards: object) -> list[Any]:
    if isinstance(cards, dict):
        return [{"name": card, "quantity": quantity} for card, quantity in cards.items()]
    if not isinstance(cards, list):
        raise ListError("In JSON, “cards” must be a list of objects with a code and a quantity.")
    return cards


def _read_card(reader: TextReader, place: int, item: Any) -> LineError | None:
    if isinstance(item, str):
        return reader.read_line(place, item)
    if isinstance(item, dict):
        cells = _cells(item)
        shown = {key: value for key, value in cells.items() if value or key == "quantity"}
        if len(shown) > 1:
            return read_row(reader, place, _one_line(shown), cells)
    return LineError(place, _one_line(item), "a card needs a code or a name, and a quantity.")


def _one_line(value: object) -> str:
    return tidy(msgspec.json.encode(value).decode())


def _cells(item: Mapping[str, Any]) -> dict[str, str]:
    card = item.get("card")
    fields = {**item, "card": None, **card} if isinstance(card, dict) else item
    cells = {"quantity": "1"}
    # Beside a reference, an id is the other site's own.
    for key in sorted(fields, key=lambda key: not sheets.heading_key(key).endswith("id")):
        column, value = COLUMNS.get(sheets.heading_key(key)), fields[key]
        if column and isinstance(value, str | int | float):
            cells[column] = str(value)
        elif column == "quantity":
            cells[column] = ""
    return cells


def _read_details(reader: TextReader, deck: Mapping[str, Any]) -> None:
    scan = reader.scan
    if sheets.whole_number(str(deck.get("format_version") or EXPORT_VERSION)) != EXPORT_VERSION:
        raise ListError("This export is from a newer Cardsite. Upgrade the site to open it.")
    _check_game(reader, str(deck.get("game") or reader.game.slug))
    keys = {"name": "name", "description": "notes", "notes": "notes"}
    for key, detail in {**keys, "eventFormat": "format", "format": "format"}.items():
        if isinstance(deck.get(key), str):
            scan.details[detail] = deck[key]
    scan.decks.append(tidy(str(deck.get("name") or "")))
    first = next(_cards(deck), None)
    scan.is_communitys = "cards" not in deck or (
        isinstance(first, dict) and "cardReference" in first
    )
    if isinstance(deck.get("tags"), list):
        scan.tags = [tag for tag in deck["tags"] if isinstance(tag, str)]
    if deck.get("sideboard"):
        scan.notes.append(("passed_over", "Left out the sideboard, which is not in the main deck."))
    for leader in filter(None, map(deck.get, _LEADERS)):
        _read_leader(reader, leader)


def _check_game(reader: TextReader, named: str) -> None:
    game = reader.game
    if name_key(named) not in map(name_key, (game.slug, game.name)):
        other = all_games().get(named)
        whose = other.name if other else quoted(named)
        raise ListError(f"This deck is for {whose}, not for {game.name}.")


def _read_leader(reader: TextReader, leader: Any) -> None:
    cells = _cells(leader) if isinstance(leader, dict) else {"name": str(leader)}
    for text in (cells.get("code", ""), cells.get("name", "")):
        if mention := reader.matcher.exact(tidy(text)):
            reader.add_leader(1, tidy(text), mention)
            return
    if error := _read_card(reader, 1, leader):
        reader.scan.fail(error)
