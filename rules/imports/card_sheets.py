"""Cards for any game, from a table with one row a card."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from cardsite import limits, sheets
from cardsite.sheets import Row, heading_key
from cardsite.text import fold, listed, tidy
from games.cards import CardFacts
from games.catalogue import PrintingFacts, with_line
from games.data import DataError
from games.plugin import Plugin
from games.spec import GameSpec
from rules.catalogue import Catalogue, name_key
from rules.imports.storing import OWNERS_PRECEDENCE

MOST_ERRORS = 50
LARGEST_NUMBER = 9999
BEFORE_STATS = ("code", "name", "type", "faction", "rarity", "cost")
AFTER_STATS = ("subtypes", "text", "footer", "set", "family", "status", "note")
_LENGTHS = {"code": 60, "name": 200, "set": 100, "family": 100, "subtypes": 200}
_TEXT_LENGTH = 2000
_ALIASES = {
    "code": ("id", "reference", "cardcode", "cardid"),
    "name": ("card", "cardname"),
    "type": ("cardtype",),
    "subtypes": ("subtype",),
    "text": ("effect", "cardtext", "rulestext"),
}
_NO_VALUE = ("", "-", "n/a")
# The template's code, and those that a spreadsheet fills in below it. Every copy has the same.
_TEMPLATE_CODE = re.compile(r"MY-[0-9]+")
_STATUSES = {"banned": "Banned", "suspended": "Suspended"}
# What a spreadsheet leaves in place of a formula that failed, or of a long number.
_SPOILT = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|ERROR!)|[0-9][.,][0-9]+E\+[1-9][0-9]")


class Fault(NamedTuple):
    row: int
    column: str
    problem: str


class CellErrors(DataError):
    def __init__(self, name: str, faults: Sequence[Fault]) -> None:
        self.name, self.faults = name, faults[:MOST_ERRORS]
        self.has_more = len(faults) > MOST_ERRORS
        lines = [f"{name}, row {f.row}, column {f.column}: {f.problem}" for f in self.faults]
        super().__init__("\n".join([*lines, *["...and more after these."] * self.has_more]))


def columns(spec: GameSpec) -> list[str]:
    unused = {"faction": not spec.factions, "rarity": not spec.rarities}
    first = (column for column in BEFORE_STATS if not unused.get(column))
    return [*first, *(stat.key for stat in spec.stats), *AFTER_STATS]


def template(spec: GameSpec) -> str:
    """The header, and one made-up card to overwrite."""
    example = {
        "code": "MY-001",
        "name": "My first card",
        "type": min(spec.types, key=lambda kind: kind.leader).name,
        "faction": spec.factions[0].name if spec.factions else "",
        "rarity": spec.rarities[0].name if spec.rarities else "",
        "cost": 2,
        "text": "Draw a card.",
    }
    return sheets.write_csv([columns(spec), [example.get(key, "") for key in columns(spec)]])


@dataclass
class SheetReader:
    spec: GameSpec
    plugin: Plugin
    catalogue: Catalogue | None = None  # its cards keep the values that a table has no column for
    notes: list[str] = field(default_factory=list)  # what was passed over
    blanks_erase: bool = False  # otherwise only "-" and "n/a" erase what is known of a card
    find: Callable[[str], CardFacts | None] | None = None  # if it knows more than the catalogue

    def __post_init__(self) -> None:
        spec = self.spec
        self.known = {alias: key for key, aliases in _ALIASES.items() for alias in aliases}
        self.known |= {heading_key(stat.name): stat.key for stat in spec.stats}
        self.known[heading_key(spec.cost_name)] = "cost"
        self.known |= {heading_key(key): key for key in columns(spec)}
        self.known.pop("", None)
        self.numeric = ["cost", *(stat.key for stat in spec.stats)]
        self.choices = {
            "type": {each.slug: each.name for each in spec.types},
            "faction": {each.slug: each.name for each in spec.factions},
            "rarity": {each.slug: each.name for each in spec.rarities},
            "status": _STATUSES,
        }
        self.seen: dict[str, tuple[str, int]] = {}  # the file and row of each card, by its key
        self.made: dict[str, CardFacts] = {}  # the cards of earlier files, by code
        self.blanks_kept = 0

    def read_csv(self, name: str, text: str) -> list[PrintingFacts]:
        lines = sheets.split_lines(text)
        if len(lines) > limits.SHEET_LINES:
            raise DataError(f"{name} has more than {limits.SHEET_LINES:,} lines.")
        try:
            sheet = sheets.find_sheet(lines, self.known, {"name", "type"}.issubset)
            if sheet is None:
                wanted = ", ".join(columns(self.spec))
                raise DataError(f"{name}: no header row has both name and type. Columns: {wanted}.")
            self._note_unread(name, sheet.header)
            return self._read(name, _as_a_spreadsheet_counts(sheet.rows()))
        except sheets.SheetError as error:
            raise DataError(f"{name}: {error}") from error

    def is_table(self, text: str) -> bool:
        """Whether JSON has our columns as keys, and not a publisher's nested records."""
        try:
            items = msgspec.json.decode(text, type=list[Any])
        except (msgspec.MsgspecError, RecursionError):
            return False
        return any(map(self.is_row, items[:1]))

    def is_row(self, item: object) -> bool:
        return isinstance(item, dict) and any(
            self.known.get(heading_key(key)) == "type" and isinstance(value, str)
            for key, value in item.items()
            if not key.startswith("@")
        )

    def read_json(self, name: str, text: str) -> list[PrintingFacts]:
        """A list of objects, with the table's columns as keys."""
        shape = list[dict[str, str | int | float | list[str] | None]]
        try:
            items = msgspec.json.decode(text, type=shape)
        except (msgspec.MsgspecError, RecursionError) as error:
            problem = with_line(error, text)
            raise DataError(f"{name} should be a JSON list of cards: {problem}") from error
        if len(items) > limits.SHEET_LINES:
            raise DataError(f"{name} has more than {limits.SHEET_LINES:,} cards.")
        self._note_unread(name, {key for item in items for key in item})
        return self._read(name, (self._row(n, item) for n, item in enumerate(items, 1)))

    def _row(self, number: int, item: Mapping[str, object]) -> Row:
        cells = {
            column: ", ".join(v) if isinstance(v, list) else "" if v is None else str(v)
            for key, v in item.items()
            if (column := self.known.get(heading_key(key)))
        }
        return Row(number, cells, "", "")

    def _note_unread(self, name: str, headings: Iterable[str]) -> None:
        if unread := sorted(tidy(h)[:40] for h in headings if h and not self._knows(h)):
            self.notes.append(f"{name}: passed over the columns {listed(unread[:20])}.")

    def _knows(self, heading: str) -> bool:
        return heading_key(heading) in self.known

    def _read(self, name: str, rows: Iterable[Row]) -> list[PrintingFacts]:
        printings, faults = [], list[Fault]()
        for row in rows:
            values, problems = self._values(row)
            if not problems:
                key = self.plugin.card_key(values["code"])
                if key in self.seen:
                    file, line = self.seen[key]
                    where = f"row {line}" if file == name else f"{file}, row {line}"
                    problems["code"] = f"{values['code']} is already used in {where}"
                self.seen.setdefault(key, (name, row.line))
                printings.append(self._printing(self._without_blanks(values, row)))
            faults += (Fault(row.line, column, problem) for column, problem in problems.items())
            if len(faults) > MOST_ERRORS:
                break
        if faults:
            raise CellErrors(name, faults)
        self.made |= {each.card.code: each.card for each in printings}
        return printings

    def _known_card(self, code: str) -> CardFacts | None:
        return (self.find or self.catalogue.find)(code) if self.catalogue else None

    def _without_blanks(self, values: dict[str, Any], row: Row) -> dict[str, Any]:
        card = self._known_card(values["code"])
        if card is None or self.blanks_erase:
            return values
        known = {"status": card.ban, **asdict(card), **card.stats}
        blank = {column for column, cell in row.cells.items() if not tidy(cell)} - {"code"}
        self.blanks_kept += sum(known.get(column) not in (None, "", ()) for column in blank)
        return {column: value for column, value in values.items() if column not in blank}

    def _values(self, row: Row) -> tuple[dict[str, Any], dict[str, str]]:
        """What each of the row's cells means, and what is wrong with the others."""
        values, problems = {}, {}
        if row.spill:
            return {}, {"after the last": "the row has too many cells; quote any with a comma"}
        for column, cell in ({"code": "", "name": "", "type": ""} | row.cells).items():
            try:
                values[column] = self._value(column, cell)
            except ValueError as error:
                problems[column] = str(error)
        if "code" in values and "name" in values:
            try:
                values["code"] = self._code(values["code"], values["name"])
            except ValueError as error:
                problems["code"] = str(error)
        return values, problems

    def _value(self, column: str, cell: str) -> Any:
        if len(cell) > (most := _LENGTHS.get(column, _TEXT_LENGTH)):
            raise ValueError(f"it is longer than {most} characters")
        lines = filter(None, map(tidy, cell.splitlines()))
        cell = ("\n" if column in ("text", "footer") else " ").join(lines)
        is_blank = fold(cell) in _NO_VALUE
        if is_blank and column in ("name", "type"):
            raise ValueError("it is empty")
        if _SPOILT.fullmatch(cell):
            raise ValueError(f"a spreadsheet turned it into {cell}; format the cell as text")
        if column in self.numeric:
            return None if is_blank else _number(cell)
        if is_blank:
            cell = ""
        if column == "subtypes":
            return tuple(filter(None, map(str.strip, re.split("[,;/]", cell))))
        return _choice(cell, self.choices[column]) if cell and column in self.choices else cell

    def _code(self, code: str, name: str) -> str:
        if taken := self._template_code_holder(code, name):
            instead = self._code("", name)
            self.notes.append(f"{taken.code} is already {taken.name}, so {name} is {instead}.")
            return instead
        if not code and self.catalogue and (named := self.catalogue.named(name)):
            if len(named) > 1:
                codes = listed([card.code for card in named[:6]], "or")
                raise ValueError(f"{name} has several versions; give {codes}, or a new code")
            return named[0].code
        code = self.plugin.normal_code(code or "-".join(re.findall(r"\w+", fold(name)))[:60])
        if not re.fullmatch(r"\w[\w.-]{0,59}", code):
            raise ValueError(f"{code!r} should be up to 60 letters, digits and . _ -")
        return code

    def _template_code_holder(self, code: str, name: str) -> CardFacts | None:
        """Another card that an earlier copy of the template has given this code."""
        if not self.catalogue or not _TEMPLATE_CODE.fullmatch(code := code.upper()):
            return None
        earlier = self.catalogue.find(code) or self.made.get(code)
        return earlier if earlier and name_key(earlier.name) != name_key(name) else None

    def _printing(self, values: dict[str, Any]) -> PrintingFacts:
        code, status = values.pop("code"), values.pop("status", None)
        if (named := values.get("set")) and named not in self.spec.sets:
            codes = (key for key, each in self.spec.sets.items() if fold(each.name) == fold(named))
            values["set"] = next(codes, named)
        card = self._known_card(code) or CardFacts(code, "", "")
        given = {key: values.pop(key) for key in self.numeric if key in values}
        numbers = {"cost": card.cost, **card.stats} | given
        facts = replace(
            card,
            **values | {"family": values.get("family") or card.family},
            cost=numbers.pop("cost"),
            stats={key: number for key, number in numbers.items() if number is not None},
            stand_ins=tuple(key for key in card.stand_ins if key not in given),
            origin="imported",
        )
        return PrintingFacts(facts, precedence=OWNERS_PRECEDENCE, status=status)


def _as_a_spreadsheet_counts(rows: Iterable[Row]) -> Iterator[Row]:
    """A cell with line breaks takes several lines of the file, but one row."""
    extra = 0
    for row in rows:
        yield Row(row.line - extra, row.cells, row.raw, row.spill)
        extra += row.raw.count("\n")


def _number(cell: str) -> int:
    number = sheets.whole_number(cell)
    if number is None or abs(number) > LARGEST_NUMBER:
        raise ValueError(f"{cell[:40]!r} is not a whole number up to {LARGEST_NUMBER}")
    return number


def _choice(cell: str, names: Mapping[str, str]) -> str:
    """The exact spelling comes first, since punctuation may be all that tells two types apart."""
    for key in (fold, heading_key):
        wanted = key(cell)
        found = [slug for slug, name in names.items() if wanted in (key(slug), key(name))]
        if wanted and len(found) == 1:
            return found[0]
    raise ValueError(f"{cell[:40]!r} is not {listed(list(names.values()), 'or')}")
