"""Cards for any game, from a table with one row a card."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import msgspec

from cardsite import sheets
from cardsite.sheets import Row, heading_key
from cardsite.text import fold, listed, tidy
from games.cards import CardFacts
from games.catalogue import PrintingFacts
from games.data import DataError
from games.plugin import Plugin
from games.spec import GameSpec

MOST_ERRORS = 20
LARGEST_NUMBER = 9999
OWNERS_PRECEDENCE = 2**40  # the owner's own table outranks any catalogue
_LENGTHS = {"code": 60, "name": 200, "set": 100, "family": 100, "subtypes": 200}
_TEXT_LENGTH = 2000
_ALIASES = {
    "code": ("id", "reference", "cardcode", "cardid"),
    "name": ("card", "cardname"),
    "type": ("cardtype",),
    "subtypes": ("subtype",),
    "text": ("effect", "cardtext", "rulestext"),
}


class _CellError(ValueError):
    def __init__(self, column: str, problem: str) -> None:
        super().__init__(f"column {column}: {problem}")


def columns(spec: GameSpec) -> list[str]:
    return [
        *("code", "name", "type"),
        *(["faction"] if spec.factions else []),
        *(["rarity"] if spec.rarities else []),
        *("cost", *(stat.key for stat in spec.stats)),
        *("subtypes", "text", "footer", "set", "family", "status", "note"),
    ]


def template(spec: GameSpec) -> str:
    """The header, and one made-up card to overwrite."""
    example = {
        "code": "MY-001",
        "name": "My first card",
        "type": next((kind.name for kind in spec.types if not kind.leader), "Card"),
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
    notes: list[str] = field(default_factory=list)  # what was passed over

    def __post_init__(self) -> None:
        self.known = {alias: key for key, aliases in _ALIASES.items() for alias in aliases}
        self.known |= {heading_key(stat.name): stat.key for stat in self.spec.stats}
        self.known[heading_key(self.spec.cost_name)] = "cost"
        self.known |= {heading_key(key): key for key in columns(self.spec)}

    def read_csv(self, name: str, text: str) -> list[PrintingFacts]:
        try:
            sheet = sheets.find_sheet(
                sheets.split_lines(text), self.known, {"name", "type"}.issubset
            )
            if sheet is None:
                wanted = ", ".join(columns(self.spec))
                raise DataError(f"{name}: no header row has both name and type. Columns: {wanted}.")
            self._note_unread(name, sheet.header)
            return self._read(name, sheet.rows())
        except sheets.SheetError as error:
            raise DataError(f"{name}: {error}") from error

    def read_json(self, name: str, text: str) -> list[PrintingFacts]:
        """A list of objects, with the table's columns as keys."""
        try:
            items = msgspec.json.decode(text, type=list[dict[str, str | int | list[str] | None]])
        except (msgspec.MsgspecError, RecursionError) as error:
            raise DataError(f"{name} should be a JSON list of cards: {error}") from error
        self._note_unread(name, {key for item in items for key in item})
        return self._read(name, (self._row(n, item) for n, item in enumerate(items, 1)))

    def _row(self, number: int, item: Mapping[str, object]) -> Row:
        cells = {
            self.known[heading_key(key)]: ", ".join(v) if isinstance(v, list) else str(v).strip()
            for key, v in item.items()
            if heading_key(key) in self.known and v is not None
        }
        return Row(number, cells, "", "")

    def _note_unread(self, name: str, headings: Iterable[str]) -> None:
        if unread := sorted(h for h in headings if h and heading_key(h) not in self.known):
            self.notes.append(f"{name}: passed over the columns {listed(unread)}.")

    def _read(self, name: str, rows: Iterable[Row]) -> list[PrintingFacts]:
        printings, errors, seen = [], [], dict[str, int]()
        for row in rows:
            try:
                printings.append(printing := self._printing(row))
                code = printing.card.code
                if (first := seen.setdefault(code, row.line)) != row.line:
                    raise _CellError("code", f"{code} is already used in row {first}")
            except _CellError as error:
                errors.append(f"{name}, row {row.line}, {error}")
        if len(errors) > MOST_ERRORS:
            errors[MOST_ERRORS:] = [f"...and {len(errors) - MOST_ERRORS} more rows."]
        if errors:
            raise DataError("\n".join(errors))
        return printings

    def _printing(self, row: Row) -> PrintingFacts:
        cells = dict.fromkeys(("faction", "rarity", *columns(self.spec)), "") | row.cells
        if row.spill:
            raise _CellError("after the last", "the row has too many cells; quote any with a comma")
        for column, value in cells.items():
            if len(value) > (most := _LENGTHS.get(column, _TEXT_LENGTH)):
                raise _CellError(column, f"it is longer than {most} characters")
            lines = map(tidy, value.splitlines())
            cells[column] = ("\n" if column in ("text", "footer") else " ").join(
                filter(None, lines)
            )
        for column in ("name", "type"):
            if not cells[column]:
                raise _CellError(column, "it is empty")
        numbers = {key: _number(key, cells[key]) for key in self._numeric if cells[key]}
        facts = CardFacts(
            code=self._code(cells),
            name=cells["name"],
            type=_choice("type", cells, {kind.slug: kind.name for kind in self.spec.types}),
            faction=_choice("faction", cells, {f.slug: f.name for f in self.spec.factions}),
            rarity=_choice("rarity", cells, {r.slug: r.name for r in self.spec.rarities}),
            cost=numbers.pop("cost", None),
            stats=numbers,
            subtypes=tuple(filter(None, map(str.strip, re.split("[,;/]", cells["subtypes"])))),
            text=cells["text"],
            footer=cells["footer"],
            set=cells["set"],
            family=cells["family"],
            origin="imported",
            note=cells["note"],
        )
        status = _choice("status", cells, {"banned": "Banned", "suspended": "Suspended"})
        return PrintingFacts(facts, precedence=OWNERS_PRECEDENCE, status=status)

    @property
    def _numeric(self) -> list[str]:
        return ["cost", *(stat.key for stat in self.spec.stats)]

    def _code(self, cells: Mapping[str, str]) -> str:
        code = cells["code"] or "-".join(re.findall(r"\w+", fold(cells["name"])))[:60]
        if not re.fullmatch(r"\w[\w.-]*", code):
            raise _CellError("code", f"{code!r} may hold only letters, digits and . _ -")
        return self.plugin.normal_code(code)


def _number(column: str, cell: str) -> int:
    number = sheets.whole_number(cell)
    if number is None or abs(number) > LARGEST_NUMBER:
        raise _CellError(column, f"{cell!r} is not a whole number up to {LARGEST_NUMBER}")
    return number


def _choice(column: str, cells: Mapping[str, str], names: Mapping[str, str]) -> str:
    if not (value := heading_key(cells[column])):
        return ""
    for slug, name in names.items():
        if value in (heading_key(slug), heading_key(name)):
            return slug
    raise _CellError(column, f"{cells[column]!r} is not {listed(list(names.values()), 'or')}")
