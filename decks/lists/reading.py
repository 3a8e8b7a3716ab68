"""The one way in for a list, whatever its form."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from cardsite import limits, sheets
from cardsite.text import NotTextError, decode, listed
from decks.lists import records
from decks.lists.entries import Entry, LineError, ListError, Scan, quoted
from decks.lists.lines import unescaped
from decks.lists.mentions import LONGEST, Matcher, matcher
from decks.lists.text import TextReader
from decks.lists.versions import VersionChooser
from decks.validation import Problem, communitys_format, format_of
from games.deck_code import DeckCodeError
from rules.library import GameContent

MOST_REPORTED = 25
_FEWEST_IN_A_DECK = 25  # two such runs of cards are unlikely to be one deck with a spare leader
_COUNTED = re.compile(r"[0-9]+x? [^,;\t|]*$")  # such a line is no table's header


@dataclass(frozen=True)
class Allowance:
    lines: int
    size: int  # bytes
    copies: int  # of one card, over all lines
    several_decks: bool = False  # their cards may be added up


DECK = Allowance(limits.DECKLIST_LINES, limits.DECKLIST_BYTES, limits.QUANTITY)
COLLECTION = Allowance(limits.COLLECTION_LINES, limits.COLLECTION_BYTES, limits.OWNED_COPIES, True)


@dataclass(frozen=True)
class Reading:
    cards: dict[str, int]
    errors: list[LineError]
    warnings: list[Problem]
    details: dict[str, str]  # what the list says of its name, format and notes
    tags: list[str]
    rule: str  # what a warning cites
    header: str = ""  # a table's
    learned: bool = False  # a look-up brought cards, which an older `GameContent` lacks

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(Problem(code, message, self.rule, []))

    @property
    def unread(self) -> str:
        """The lines to correct, under their header if they are a table's rows."""
        lines = [error.text for error in self.errors]
        return "\n".join([self.header, *lines] if self.header and lines else lines)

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
    text = list_text(source, allowed)
    lines = sheets.split_lines(text)
    if len(lines) > allowed.lines:
        raise ListError(f"The list has {len(lines):,} lines; the limit is {allowed.lines:,}.")
    scan = Scan(most_copies=allowed.copies, has_leader=bool(faction))
    try:
        _scan(TextReader(matcher(game), scan), text, lines, allowed)
    except sheets.SheetError as error:
        raise ListError(str(error)) from error
    _check_one_deck(matcher(game), scan, allowed)
    if scan.is_communitys and "format" in scan.details:
        scan.details["format"] = communitys_format(game, scan.details["format"])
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
    held = {code: n for code, n in cards.items() if n}
    return Reading(held, errors, warnings, scan.details, scan.tags, rule, scan.header)


def explain_unread(game: GameContent, unread: str) -> list[LineError]:
    """Why each of a `Reading`'s unread lines matches no card today, which may have changed."""
    lines = [line[: 4 * LONGEST] for line in unread.splitlines()[: MOST_REPORTED + 1]]
    try:
        has_header = sheets.find_sheet(lines[:1], records.COLUMNS, records.is_header) is not None
    except sheets.SheetError:
        has_header = False
    header = f"{lines.pop(0)}\n" if has_header and len(lines) > 1 else ""

    def explain(line: str) -> LineError:
        try:
            errors = read_list(game, header + line).errors
        except ListError as error:
            return LineError(0, line, str(error))
        return errors[0] if errors else LineError(0, line, "it may be readable now: add it again.")

    return [
        game.memo(("unread", header, line), partial(explain, line))
        for line in lines[:MOST_REPORTED]
    ]


def _check_one_deck(cards: Matcher, scan: Scan, allowed: Allowance) -> None:
    if len(scan.decks) > 1:
        names = [quoted(name) for name in scan.decks[:5] if name]
        rest = [f"{len(scan.decks) - len(names):,} more"] if len(names) < len(scan.decks) else []
        holds = f"This holds {len(scan.decks):,} decks" + f": {listed(names + rest)}" * bool(names)
        if not allowed.several_decks:
            raise ListError(f"{holds}. Keep the lines of one, and import each deck by itself.")
        scan.notes.append(("assumed", f"{holds}. Their cards were added up."))
    elif not allowed.several_decks and (line := _second_deck(cards, scan.entries)):
        message = f"Line {line}: a second deck seems to start here. Both were read as one."
        scan.notes.append(("assumed", message))
    elif not allowed.several_decks and (far := _distant_leader(cards, scan.entries)):
        name = cards.card(far.mention).name
        message = f"Line {far.line}: {name} seems to lead a second deck. Both were read as one."
        scan.notes.append(("assumed", message))


def _distant_leader(cards: Matcher, entries: list[Entry]) -> Entry | None:
    """The second leader, if each has a deck's worth of cards on its own side."""
    places = [n for n, e in enumerate(entries) if cards.game.is_leader(cards.card(e.mention))]
    if len(places) < 2:
        return None
    runs = [entries[first + 1 : second] for first, second in pairwise(places)]
    runs.append(entries[: places[0]] + entries[places[-1] + 1 :])
    shortest = min(sum(entry.quantity for entry in run) for run in runs)
    return entries[places[1]] if shortest >= _FEWEST_IN_A_DECK else None


def _second_deck(cards: Matcher, entries: list[Entry]) -> int | None:
    """Where a list that starts with a leader has another at the head of a later paragraph."""

    def leads(entry: Entry) -> bool:
        return cards.game.is_leader(cards.card(entry.mention))

    if not (entries and leads(entries[0])):
        return None
    pairs = pairwise(entries)
    return next(
        (b.line for a, b in pairs if b.line > a.line + 1 and leads(b) and not leads(a)), None
    )


def list_text(source: str | bytes, allowed: Allowance) -> str:
    """Raises `ListError` if it is too large, or not text."""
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
        return
    if "&" in text:  # our exports keep the deck's name in a comment, as the user wrote it
        lines = [line if line.startswith("#") else unescaped(line) for line in lines]
    is_plain = all(map(_COUNTED.match, lines[: sheets.HEADER_WITHIN]))
    if not is_plain and (sheet := sheets.find_sheet(lines, records.COLUMNS, records.is_header)):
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
