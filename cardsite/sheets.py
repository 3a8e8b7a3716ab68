"""Tables as spreadsheets save them, and CSV that spreadsheets can safely open."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from cardsite.text import fold, tidy

DELIMITERS = ",;\t|"
HEADER_WITHIN = 30  # lines from the top
_NUMBER = re.compile(r"'?([+-]?[0-9]{1,30}(?:[.,]0{1,2}|(?:[.,][0-9]{1,20})?e[+-]?[0-9]{1,2})?)")
_NOT_A_LETTER = re.compile(r"[\W_]+")


class SheetError(ValueError):
    pass


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # by column
    raw: str
    spill: str  # what stands to the right of the last column


@dataclass(frozen=True)
class Sheet:
    above: list[str]  # the lines before the header, such as a title
    header: list[str]  # as written
    columns: list[str]  # our name for each, or "" for one that we don't read
    delimiter: str
    below: list[str]

    def rows(self) -> Iterator[Row]:
        """Leaves out empty rows and repeated headers. Raises `SheetError`."""
        first, done = len(self.above) + 2, 0
        lines = (line + "\n" for line in self.below)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                start, done = done, reader.line_num
                cells = [cell.strip() for cell in cells]
                raw = "\n".join(self.below[start:done])
                if done - start > 1 and raw.count('"') % 2:
                    raise SheetError(f"Line {first + start}: a quotation mark is never closed.")
                if any(cells) and cells != self.header:
                    named = {k: v for k, v in zip(self.columns, cells, strict=False) if k}
                    spill = " ".join(cells[len(self.columns) :]).strip()
                    yield Row(first + start, named, raw, spill)
        except csv.Error as error:
            raise SheetError(f"Line {first + done}: {error}.") from error


def split_lines(text: str) -> list[str]:
    """As an editor numbers them."""
    return re.split("\r{0,2}\n|\r|\u2028|\u2029|\x85", text.rstrip("\r\n"))


def heading_key(text: str) -> str:
    return _NOT_A_LETTER.sub("", fold(text))


def split_cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def find_sheet(
    lines: Sequence[str], known: Mapping[str, str], is_header: Callable[[set[str]], bool]
) -> Sheet | None:
    """`known` maps each `heading_key` that we read to our name for its column."""
    for place, line in enumerate(lines[:HEADER_WITHIN]):
        letters = heading_key(line)
        if not any(map(letters.__contains__, known)):
            continue
        readings = [(split_cells(line.replace("\ufeff", ""), each), each) for each in DELIMITERS]
        header, delimiter = max(readings, key=lambda r: sum(heading_key(c) in known for c in r[0]))
        columns = [known.get(heading_key(cell), "") for cell in header]
        if is_header(set(columns) - {""}):
            if twice := [c for c in columns if c and columns.count(c) > 1]:
                same = [h for h, c in zip(header, columns, strict=True) if c == twice[0]]
                raise SheetError(
                    f"Line {place + 1}: the columns {tidy(same[0])!r} and {tidy(same[1])!r} "
                    f"both give the {twice[0]}. Remove or rename one."
                )
            return Sheet(list(lines[:place]), header, columns, delimiter, list(lines[place + 1 :]))
    return None


def whole_number(cell: str) -> int | None:
    """Reads 3, and 3.0, 3,00 or 3.00E+00 as a number format leaves it. 3,000 is ambiguous."""
    found = _NUMBER.fullmatch(fold(cell))
    number = Decimal(found[1].replace(",", ".")) if found else None
    return int(number) if number is not None and number == int(number) else None


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    out = io.StringIO()
    csv.writer(out).writerows([_defused(cell) for cell in row] for row in rows)
    return out.getvalue()


def _defused(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Where the semicolon is the separator, each one starts a new cell.
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", cell)
