"""Reads lists that name their fields: CSV with a header, and JSON."""

from collections.abc import Mapping
from typing import Any

import msgspec

from cardsite import sheets
from cardsite.text import fold, listed, tidy
from decks.lists.entries import LineError, ListError, Mention, quoted
from decks.lists.text import MOST_SUGGESTED, TextReader
from games.catalogue import with_line
from rules.catalogue import name_key

EXPORT_VERSION = 1
_ALIASES = {
    "code": "code cardcode reference cardreference ref id cardid",
    "name": "name cardname card nom carte",
    "rarity": "rarity rarete",
    "quantity": "quantity qty count copies amount owned quantite qte nb anzahl",
}
COLUMNS = {alias: column for column, aliases in _ALIASES.items() for alias in aliases.split()}


def is_header(columns: set[str]) -> bool:
    return "code" in columns or "name" in columns


def read_sheet(reader: TextReader, sheet: sheets.Sheet) -> None:
    reader.read(sheet.above, above_a_table=True)
    has_counts = "quantity" in sheet.columns
    for row in sheet.rows():
        text = tidy(row.raw)
        if text.startswith(("#", "//", "```")) or not sheets.heading_key(text):
            continue
        error: LineError | None
        if row.spill and sheet.delimiter != ",":
            error = LineError(row.line, text, "the row has more cells than the header.")
        elif row.spill or len(sheet.header) == 1:  # a name with a comma, and no quotes around it
            error = reader.read_line(row.line, row.raw)
        else:
            cells = {"quantity": "" if has_counts else "1", **row.cells}
            error = _read_record(reader, row.line, text, cells)
        if error:
            reader.scan.fail(error)
    if not has_counts and len(sheet.header) > 1:
        unread = [
            name for name, known in zip(sheet.header, sheet.columns, strict=True) if not known
        ]
        if any(unread):
            message = (
                f"No column is headed quantity, so each row is one card. Unread: {listed(unread)}."
            )
            reader.scan.notes.append(("assumed", message))


def _read_record(
    reader: TextReader, line: int, text: str, cells: Mapping[str, str]
) -> LineError | None:
    matcher = reader.matcher
    code, name, rarity = (tidy(cells.get(key, "")) for key in ("code", "name", "rarity"))
    mention: Mention | None
    if known := matcher.code(code):
        # A name that we don't know may be a translation; only another card's is a conflict.
        mention = matcher.code_with_name(known, name if matcher.exact(name) else "")
    else:
        mention = matcher.exact(f"{name} ({rarity})" if rarity and matcher.rarities else name)
        mention = mention or (None if name else matcher.exact(code))
        if mention and code and name and not code.isdecimal():
            message = f"Line {line}: no card has the code {quoted(code)}, so its name was used."
            reader.scan.notes.append(("assumed", message))
    quantity = sheets.whole_number(fold(cells["quantity"]).strip("x× "))
    if mention is None:
        if not (code or name) and sheets.heading_key(text).removeprefix("total").isdecimal():
            return None  # a column's sum
        if not (code or name):
            return LineError(line, text, "the row gives neither a code nor a name.")
        if reader.is_heading(code or name):
            return None
        if matcher.exact(name):
            return LineError(line, text, f"{quoted(rarity)} is not a rarity.")
        near = matcher.near(name or code) if len(reader.scan.errors) < MOST_SUGGESTED else []
        return LineError(line, text, f"no card is called {quoted(code or name)}.", near)
    if quantity is None or quantity < 0:
        given = quoted(tidy(cells["quantity"]))
        return LineError(line, text, f"the quantity {given} is not a whole number from 0 up.")
    reader.add(line, f"{quantity} {code or name}", quantity, mention)
    return None


def looks_like_json(text: str) -> bool:
    start = "".join(text[:200].split())
    return start.startswith(("{", "[{", '["', "[[")) or start == "[]"


def read_json(reader: TextReader, text: str, most: int) -> None:
    """Our export, the API's deck, a list of cards, or an object of quantities by card."""
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as fault:
        raise ListError(f"The list looks like JSON, but {with_line(fault, text)}.") from fault
    except RecursionError as fault:
        raise ListError("The JSON is nested too deeply.") from fault
    if isinstance(data, dict) and "cards" in data:
        _read_details(reader, data)
        leader = [data[key] for key in ("hero", "leader") if data.get(key)]
        data = [*leader, *_items(data["cards"])]
    if len(items := _items(data)) > most:
        raise ListError(f"The list has {len(items):,} entries; the limit is {most:,}.")
    for place, item in enumerate(items, 1):
        shown = tidy(msgspec.json.encode(item).decode()) if not isinstance(item, str) else item
        if isinstance(item, str):
            error = reader.read_line(place, item)
        elif isinstance(item, dict):
            error = _read_record(reader, place, shown, _cells(item))
        else:
            error = LineError(place, shown, "a card needs a code or a name, and a quantity.")
        if error:
            reader.scan.fail(error)


def _items(cards: object) -> list[Any]:
    if isinstance(cards, dict):
        return [{"name": card, "quantity": quantity} for card, quantity in cards.items()]
    if not isinstance(cards, list):
        raise ListError("In JSON, “cards” must be a list of objects with a code and a quantity.")
    return cards


def _cells(item: Mapping[str, Any]) -> dict[str, str]:
    named = {COLUMNS.get(sheets.heading_key(key), ""): value for key, value in item.items()}
    plain = {k: v if isinstance(v, str | int | float) else "" for k, v in named.items()}
    return {"quantity": "1", **{key: str(value) for key, value in plain.items() if key}}


def _read_details(reader: TextReader, data: Mapping[str, Any]) -> None:
    scan, game = reader.scan, reader.game
    if sheets.whole_number(str(data.get("format_version") or EXPORT_VERSION)) != EXPORT_VERSION:
        raise ListError("This export is from a newer Cardsite. Upgrade the site to open it.")
    if name_key(str(data.get("game") or game.slug)) not in map(name_key, (game.slug, game.name)):
        raise ListError(f"This deck is for {quoted(str(data['game']))}, not for {game.name}.")
    for key in ("name", "format", "notes"):
        if isinstance(data.get(key), str):
            scan.details[key] = data[key]
    if isinstance(data.get("tags"), list):
        scan.tags = [tag for tag in data["tags"] if isinstance(tag, str)]
    if data.get("sideboard"):
        scan.notes.append(("passed_over", "Left out the sideboard, which is not in the main deck."))
