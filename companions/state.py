"""All that a table remembers, as plain data. Times are in milliseconds."""

from typing import Literal

from msgspec import Struct, field

LOG_LINES = 20
RESULTS_KEPT = 20

Verdict = Literal["won", "lost", "draw"]  # only those who play as a team can all have lost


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
    winners: list[int] = []
    # If given, a tap that arrives after these have changed is refused.
    match: int | None = None
    turn: int | None = None
    edits: int | None = None


class Seat(Struct):
    id: int
    name: str
    leader: str = ""
    member: int | None = None
    away: bool = False  # has left or conceded
    left: bool = False  # and so has no seat in the next match
    player: str = ""  # which of `Origin.players` this is, however the seat is renamed


class Takeover(Struct, frozen=True):
    """A seat that another phone took, until its holder takes it back or lets it go."""

    seat: int
    holder: int  # a member's id
    was_host: bool
    takers_seat: int | None  # the one that the taker gave up for it


class Outcome(Struct, frozen=True):
    verdict: Verdict
    winners: tuple[int, ...] = ()  # seats' ids
    reason: str = ""
    rule: str = ""


class Finished(Struct, frozen=True):
    match: int
    started: int
    seats: list[Seat]
    cooperative: bool
    outcome: Outcome


class Origin(Struct, frozen=True):
    """The campaign or event that a table was opened for."""

    title: str
    players: list[str]
    back: str
    log: str  # the page that takes a result
    log_label: str = ""  # for the link to it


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
    upkeep_due: int = 0  # the latest round whose upkeep waits
    began: int = 0  # the stopwatch's reading when this turn began
    banks: dict[int, int] = {}  # as they stood then
    owed: dict[int, int] = {}  # penalties of earlier turns, less all that was paid
    tiles: list[int] = []
    rolls: dict[str, Roll] = {}
    answers: int = 0  # how many of the calculator's answers were applied
    upkeep_from: int = 0  # the earliest such round, if there are several
    returned: dict[str, int] = {}  # by `slot`, what those who are out had to give up
    declared: Outcome | None = None  # the result, if the players gave it

    @property
    def upkeeps(self) -> range:
        """The rounds whose upkeep waits."""
        return range(self.upkeep_from or self.upkeep_due or 1, self.upkeep_due + 1)

    def await_upkeeps(self, first: int, last: int) -> None:
        self.upkeep_from, self.upkeep_due = (first, last) if first <= last else (0, 0)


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


class Effects(Struct, frozen=True):
    """What a tap did that a copy of `Play` can't take back, or can't tell from what came later."""

    ended_turn: bool = False
    stopped_clock: bool = False
    paid: dict[int, int] = {}  # penalties, by seat
    cleared: dict[str, int] = {}  # the calculator's entries


class Snapshot(Struct, frozen=True):
    play: Play
    reading: int
    undo: Entry | None
    effects: Effects | None = None  # release 0.1.0 stored none


class State(Struct):
    host: int | None = None  # a member's id
    seats: list[Seat] = []  # in turn order
    seats_made: int = 0
    settings: dict[str, int] = {}
    play: Play | None = None  # None in the lobby
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    undo: Entry | None = None
    log: list[Entry] = []  # newest first
    match: int = 0  # rises with each start
    started: int = 0  # on the server's clock
    entries: dict[str, int] = {}  # in the calculator, apart from those at their default
    edits: int = 0  # rises whenever they change
    takeovers: list[Takeover] = []
    origin: Origin | None = None
    finished: list[Finished] = []  # earlier matches, for the origin to collect

    def enter(self, entries: dict[str, int]) -> None:
        if entries != self.entries:
            self.entries, self.edits = entries, self.edits + 1

    def note(self, entry: Entry) -> None:
        self.log = [entry, *self.log[: LOG_LINES - 1]]


def slot(counter: str, seat: int | None) -> str:
    return counter if seat is None else f"{counter}:{seat}"
