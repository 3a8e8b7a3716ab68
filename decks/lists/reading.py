"""The one way in for a list, whatever its form."""

import re
from dataclasses import dataclass

from cardsite import limits, sheets
from cardsite.text import NotTextError, decode
from decks.lists import records
from decks.lists.entries import LineError, ListError, Scan
from decks.lists.mentions import matcher
from decks.lists.text import TextReader
from decks.lists.versions import VersionChooser
from decks.validation import Problem, format_of
from games.deck_code import DeckCodeError
from rules.library import GameContent

MOST_REPORTED = 25


@dataclass(frozen=True)
class Allowance:
    lines: int
    size: int  # bytes
    copies: int  # of one card, over all lines


DECK = Allowance(limits.DECKLIST_LINES, limits.DECKLIST_BYTES, limits.QUANTITY)
COLLECTION = Allowance(limits.COLLECTION_LINES, limits.COLLECTION_BYTES, limits.OWNED_COPIES)


@dataclass(frozen=True)
class Reading:
    cards: dict[str, int]
    errors: list[LineError]
    warnings: list[Problem]
    details: dict[str, str]  # what the list says of its name, format and notes
    tags: list[str]
    rule: str  # what a warning cites

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(Problem(code, message, self.rule, []))

    @property
    def unread(self) -> str:
        return "\n".join(error.text for error in self.errors)

    def require_whole(self) -> "Reading":
        if self.errors:
            raise UnreadLinesError(self.errors)
        return self


class UnreadLinesError(ListError):
    def __init__(self, errors: list[LineError]) -> None:
        self.errors = errors[:MOST_REPORTED]
        more = [f"…and {len(errors) - MOST_REPORTED:,} more lines."] * (len(errors) > MOST_REPORTED)
        super().__init__("\n".join([*(error.message for error in self.errors), *more]))


def read_list(
    game: GameContent, source: str | bytes, allowed: Allowance = DECK, faction: str | None = None
) -> Reading:
    """Raises `ListError` if the list is refused whole. Lines that match no card are `errors`."""
    text = _text(source, allowed)
    lines = sheets.split_lines(text)
    if len(lines) > allowed.lines:
        raise ListError(f"The list has {len(lines):,} lines; the limit is {allowed.lines:,}.")
    scan = Scan()
    try:
        _scan(TextReader(matcher(game), scan), text, lines, allowed)
    except sheets.SheetError as error:
        raise ListError(str(error)) from error
    chooser, cards = VersionChooser(matcher(game), scan, faction), dict[str, int]()
    for entry in scan.entries:
        for code, quantity in chooser.codes(entry).items():
            cards[code] = cards.get(code, 0) + quantity
            if cards[code] > allowed.copies:
                raise ListError(
                    f"Line {entry.line}: the copies of this card add up to over {allowed.copies}."
                )
    if zeros := [str(entry.line) for entry in scan.entries if not entry.quantity]:
        where = ", ".join(zeros[:MOST_REPORTED])
        scan.notes.append(("passed_over", f"Left out what has a quantity of 0: line {where}."))
    if (more := len(scan.notes) - MOST_REPORTED) > 0:
        scan.notes[MOST_REPORTED:] = [("passed_over", f"…and {more:,} more notes like these.")]
    rule = format_of(game, "").rule
    warnings = [Problem(code, message, rule, []) for code, message in scan.notes]
    errors = sorted(scan.errors, key=lambda error: error.line)
    return Reading(
        {code: n for code, n in cards.items() if n}, errors, warnings, scan.details, scan.tags, rule
    )


def _text(source: str | bytes, allowed: Allowance) -> str:
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    if size > allowed.size:
        raise ListError(f"The list is too large; the limit is {allowed.size // limits.KB:,} KB.")
    try:
        return (decode(source) if isinstance(source, bytes) else source).lstrip("\ufeff")
    except NotTextError as error:
        raise ListError(str(error)) from error


def _scan(reader: TextReader, text: str, lines: list[str], allowed: Allowance) -> None:
    unfenced = re.sub(r"(?m)^ *```\w*|```", "", text) if "```" in text else text
    if records.looks_like_json(unfenced):
        records.read_json(reader, unfenced, allowed.lines)
    elif sheet := sheets.find_sheet(lines, records.COLUMNS, records.is_header):
        records.read_sheet(reader, sheet)
    else:
        reader.read(_unwrapped(reader, unfenced) or lines)


def _unwrapped(reader: TextReader, text: str) -> list[str]:
    """A deck code that a mail or a chat has broken over several lines."""
    if " " in text.strip().partition("\n")[0].strip():
        return []
    joined = "".join(text.split())
    try:
        return [joined] if reader.game.plugin.codec.decode(joined) else []
    except DeckCodeError:
        return []
