"""A round: its tables, what was reported at each, and its clock."""

from dataclasses import dataclass, field

from companions.state import Stopwatch
from events.entries import ORGANISER, EventError, Outcome

MINUTE = 60_000
_CUT_NAMES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


@dataclass
class Pairing:
    number: int
    players: tuple[int, ...]
    counted: Outcome | None = None
    reports: dict[int, Outcome] = field(default_factory=dict)  # by player
    is_ruled: bool = False  # the organiser has given the result

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def result(self) -> Outcome | None:
        return Outcome(self.players[0]) if self.is_bye else self.counted

    @property
    def has_result(self) -> bool:
        """Or a dispute. A bye has neither."""
        return bool(self.counted or self.reports)

    @property
    def status(self) -> str:
        if self.is_bye or self.is_ruled:
            return "bye" if self.is_bye else "ruled"
        if not all(each.agrees_with(self.counted) for each in self.reports.values()):
            return "disputed"
        if self.counted is None:
            return "playing"
        return "confirmed" if len(self.reports) == 2 else "reported"

    def opponents(self, player: int) -> list[int]:
        return [each for each in self.players if each != player]

    def report(self, by: int, outcome: Outcome | None, is_over: bool) -> None:
        """One report counts until the other differs. Once the round is over, it only objects."""
        if by == ORGANISER:
            self.counted, self.reports, self.is_ruled = outcome, {}, outcome is not None
            return
        if self.is_ruled:
            raise EventError("The organiser has set this result. Ask them to correct it.")
        self.reports.pop(by, None)
        if outcome:
            self.reports[by] = outcome
        if not is_over:
            fullest = max(self.reports.values(), key=lambda each: bool(each.games), default=None)
            agreed = all(each.agrees_with(fullest) for each in self.reports.values())
            self.counted = fullest if agreed else None


@dataclass
class Round:
    number: int
    tables: list[Pairing]
    is_cut: bool
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    added_minutes: int = 0

    def __post_init__(self) -> None:
        self.players = {player for table in self.tables for player in table.players}

    @property
    def name(self) -> str:
        return cut_name(len(self.tables)) if self.is_cut else f"Round {self.number}"

    @property
    def waiting(self) -> list[Pairing]:
        return [table for table in self.tables if table.result is None]

    @property
    def has_results(self) -> bool:
        return any(table.has_result for table in self.tables)

    @property
    def has_begun(self) -> bool:
        watch = self.stopwatch
        return watch.since is not None or watch.banked > 0

    def table(self, number: int) -> Pairing:
        if not 1 <= number <= len(self.tables):
            raise EventError(f"{self.name} has no table {number}.")
        return self.tables[number - 1]

    def table_of(self, player: int | None) -> Pairing | None:
        return next((table for table in self.tables if player in table.players), None)

    def swap(self, one: int, other: int) -> None:
        first, second = self.table_of(one), self.table_of(other)
        if first is None or second is None or first is second:
            raise EventError("Choose two players who are at different tables.")
        for table in (first, second):
            if table.has_result:
                raise EventError(f"Table {table.number} has a result. Clear it before you swap.")
        for table in (first, second):
            table.players = tuple({one: other, other: one}.get(n, n) for n in table.players)

    def seat(self, player: int, opponent: int | None) -> None:
        """A latecomer. The opponent has the bye, or is late too."""
        seats = (opponent, player) if opponent else (player,)
        if bye := self.table_of(opponent):
            bye.players = seats
        else:
            self.tables.append(Pairing(len(self.tables) + 1, seats))
        self.players.update(seats)

    def run_clock(self, running: bool, now: int) -> None:
        self.stopwatch.stop(now)
        if running:
            self.stopwatch.since = now

    def time_left(self, minutes: int, now: int) -> int:
        """In milliseconds, and below zero in overtime."""
        return (minutes + self.added_minutes) * MINUTE - self.stopwatch.read(now)


def cut_name(tables: int) -> str:
    return _CUT_NAMES.get(tables, "Top cut")
