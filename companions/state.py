"""All that a table remembers, as plain data. Times are in milliseconds."""

from msgspec import Struct, field

LOG_LINES = 20


class RefusedError(Exception):
    """A tap that the table can't take as it now stands. The message says why."""


class BadTapError(Exception):
    """A tap that could never be right, such as one on a counter that the game lacks."""


class Tap(Struct, frozen=True):
    """One thing that someone did. Its kind decides which other fields matter."""

    kind: str
    key: str = ""
    seat: int | None = None
    opponent: int | None = None
    what: str = ""  # the key of a counter, transfer or die
    amount: int = 1
    at: int | None = None  # the turn, step, round or entry that the tap was meant for
    name: str = ""
    leader: str = ""
    values: dict[str, int] = {}


class Seat(Struct):
    id: int
    name: str
    leader: str = ""
    member: int | None = None
    away: bool = False  # has left or conceded


class Roll(Struct):
    face: str
    count: int


class Play(Struct):
    """The part that undo restores."""

    active: int  # a seat's id
    counters: dict[str, int] = {}  # by `slot`
    round: int = 1
    step: int = 0
    turn: int = 1
    moves: int = 1  # rises with each pass and step, so that a second tap is seen to be stale
    upkeep_due: int = 0  # the round whose upkeep waits
    began: int = 0  # the stopwatch's reading when this turn began
    banks: dict[int, int] = {}  # as they stood then
    owed: dict[int, int] = {}  # penalties of earlier turns, less all that was paid
    tiles: list[int] = []
    rolls: dict[str, Roll] = {}
    answers: int = 0  # how many of the calculator's answers were applied


class Stopwatch(Struct):
    """The match's time, without its pauses."""

    banked: int = 0
    since: int | None = None  # on the server's clock; None while paused

    def read(self, now: int) -> int:
        return self.banked + (0 if self.since is None else max(0, now - self.since))

    def stop(self, now: int) -> None:
        self.banked, self.since = self.read(now), None


class Entry(Struct, frozen=True):
    id: int  # the version that it made
    text: str
    rule: str = ""


class Snapshot(Struct, frozen=True):
    play: Play
    reading: int
    undo: Entry | None


class State(Struct):
    host: int | None = None  # a member's id
    seats: list[Seat] = []  # in turn order
    seats_made: int = 0
    settings: dict[str, int] = {}
    play: Play | None = None  # None in the lobby
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    undo: Entry | None = None
    log: list[Entry] = []  # newest first

    def note(self, entry: Entry) -> None:
        self.log = [entry, *self.log[: LOG_LINES - 1]]


def slot(counter: str, seat: int | None) -> str:
    return counter if seat is None else f"{counter}:{seat}"
