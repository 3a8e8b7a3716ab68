"""Reads a table with a header, as a spreadsheet or another site saves it."""

from collections.abc import Mapping

from msgspec.structs import replace

from cardsite import sheets
from cardsite.text import listed, tidy
from decks.lists.entries import LineError, quoted
from decks.lists.json_lists import EXPORT_VERSION as EXPORT_VERSION
from decks.lists.json_lists import looks_like_json as looks_like_json
from decks.lists.json_lists import read_json as read_json
from decks.lists.rows import read_row
from decks.lists.text import TextReader
from decks.lists.words import COLUMNS as COLUMNS

_OF_THE_DECK = ("deck", "deck's name", "hero", "hero's name", "format")


def is_header(columns: set[str]) -> bool:
    return not columns.isdisjoint(("code", "name", "collector number"))


def read_sheet(reader: TextReader, sheet: sheets.Sheet) -> None:
    reader.read(sheet.above, above_a_table=True)
    reader.scan.header = sheet.delimiter.join(
        f'"{cell}"' if sheet.delimiter in cell else cell for cell in map(tidy, sheet.header)
    )
    has_counts = "quantity" in sheet.columns
    names_decks = not set(sheet.columns).isdisjoint(_OF_THE_DECK)
    decks: dict[str, sheets.Row] = {}  # the first row of each
    for row in sheet.rows():
        text = "\t".join(map(tidy, row.raw.split("\t")))
        if text.startswith(("#", "//", "```")) or not sheets.heading_key(text):
            continue
        error: LineError | None
        if row.spill and sheet.delimiter != ",":
            error = LineError(row.line, text, "the row has more cells than the header.")
        elif row.spill or len(sheet.header) == 1:  # a name with a comma, and no quotes around it
            error = reader.read_line(row.line, row.raw)
        else:
            cells = {"quantity": "" if has_counts else "1", **row.cells}
            error = read_row(reader, row.line, text, cells)
            has_card = cells.get("code") or cells.get("name")  # a row of sums belongs to no deck
            if names_decks and has_card and (deck := _deck_of(reader, cells)):
                decks.setdefault(deck, row)
        if error:
            reader.scan.fail(replace(error, text=text))
    for deck, row in decks.items():
        _read_deck(reader, deck, row)
    if not has_counts and len(sheet.header) > 1:
        _note_uncounted(reader, sheet)


def _deck_of(reader: TextReader, cells: Mapping[str, str]) -> str:
    """What tells this row's deck from the file's others."""
    leader = _leader(reader, cells)
    return tidy(cells.get("deck") or cells.get("deck's name") or "") or leader


def _leader(reader: TextReader, cells: Mapping[str, str]) -> str:
    """A column headed Hero may also hold a tick or a count, which names no card."""
    given = (tidy(cells.get(column, "")) for column in ("hero", "hero's name"))
    return next((text for text in given if len(text) > 5 or reader.matcher.exact(text)), "")


def _read_deck(reader: TextReader, deck: str, row: sheets.Row) -> None:
    """The columns that repeat on each of a deck's rows."""
    scan, name = reader.scan, tidy(row.cells.get("deck's name", ""))
    scan.decks.append(name or deck)
    if name:
        scan.details["name"] = name
    if given := tidy(row.cells.get("format", "")):
        scan.details["format"], scan.is_communitys = given, True
    if not (leader := _leader(reader, row.cells)):
        return
    mention = reader.matcher.exact(leader) or reader.matcher.exact(row.cells.get("hero's name", ""))
    if mention:
        reader.add_leader(row.line, leader, mention)
    else:
        message = f"Line {row.line}: passed over {quoted(leader)}, which matches no card."
        scan.notes.append(("passed_over", message))


def _note_uncounted(reader: TextReader, sheet: sheets.Sheet) -> None:
    unread = [name for name, known in zip(sheet.header, sheet.columns, strict=True) if not known]
    if any(unread):
        message = (
            f"No column is headed quantity, so each row is one card. Unread: {listed(unread)}."
        )
        reader.scan.notes.append(("assumed", message))
