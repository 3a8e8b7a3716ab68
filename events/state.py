"""An event as its log leaves it. Nothing here knows a name, a list or the database."""

from collections.abc import Iterable

from cardsite.text import counted, listed
from events import entries
from events.entries import MOST_PLAYERS, MOST_ROUNDS, ORGANISER, EventError, Settings, Written
from events.rounds import Pairing, Round

_AFTER_THE_END = (entries.Report, entries.ShowLists, entries.Configure, entries.HandIn)


class State:
    def __init__(self, log: Iterable[Written] = ()) -> None:
        self.log: list[Written] = []
        self.settings = Settings()
        self.players: list[int] = []
        self.last_player = 0  # a removed player's number isn't given again
        self.dropped: dict[int, int] = {}  # each with who dropped them
        self.rounds: list[Round] = []
        self.lists_open = False
        self.finished = False
        for each in log:
            self.apply(each)

    @property
    def active(self) -> list[int]:
        return [player for player in self.players if player not in self.dropped]

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def swiss(self) -> list[Round]:
        return [each for each in self.rounds if not each.is_cut]

    @property
    def cut(self) -> list[Round]:
        return [each for each in self.rounds if each.is_cut]

    @property
    def planned_rounds(self) -> int:
        """By default, enough to leave one unbeaten player of those who began."""
        size = len(self.rounds[0].players if self.rounds else self.active)
        usual = max(1, (size - 1).bit_length(), len(self.swiss))
        return len(self.swiss) if self.cut else self.settings.rounds or usual

    @property
    def paired(self) -> set[int]:
        return {player for each in self.rounds for player in each.players}

    @property
    def frozen(self) -> set[int]:
        """Those whose list, and its verdict, no longer change."""
        return set(self.players) if self.finished else self.paired

    @property
    def latecomers(self) -> list[int]:
        """Those who could still be seated in the round that is being played."""
        if not self.current or self.current.is_cut or self.finished:
            return []
        seated = self.current.players
        return [player for player in self.active if player not in seated]

    def late_opponent(self, player: int) -> int | None:
        """Whom a latecomer could play now: whoever has the bye, or else another latecomer."""
        byes = [table.players[0] for table in self.rounds[-1].tables if table.is_bye]
        free = (each for each in (*byes, *self.latecomers) if each not in self.dropped)
        return next((each for each in free if each != player), None)

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise EventError(f"Round {number} isn't paired.")
        return self.rounds[number - 1]

    def is_over(self, played: Round) -> bool:
        return self.finished or played is not self.current

    def check_results_are_in(self) -> None:
        if self.current and (waiting := self.current.waiting):
            which = f"table {listed([str(table.number) for table in waiting[:8]])}"
            which = which if len(waiting) <= 8 else counted(len(waiting), "table")
            raise EventError(f"{self.current.name} still needs a result from {which}.")

    def apply(self, written: Written) -> None:
        """On `EventError` it has changed nothing."""
        entry = written.body
        if self.finished and not isinstance(entry, (*_AFTER_THE_END, entries.Reopen)):
            raise EventError("The event has finished.")
        match entry:
            case entries.Configure():
                self._configure(entry.settings)
            case entries.Join():
                self._join(entry.player)
            case entries.HandIn():
                self._known(entry.player)
            case entries.Remove():
                self._remove(self._known(entry.player))
            case entries.Drop():
                if self._known(entry.player) not in self.dropped or written.by == ORGANISER:
                    self.dropped[entry.player] = written.by
            case entries.Return():
                self.dropped.pop(self._known(entry.player), None)
            case entries.Pair():
                self._pair(entry)
            case entries.Unpair():
                self.rounds.remove(self._in_play(entry.round))
            case entries.Swap():
                self._in_play(entry.round).swap(entry.player, entry.other)
            case entries.SeatLate():
                self._seat(self._in_play(entry.round), entry.player)
            case entries.Report():
                self._report(entry, written.by)
            case entries.Clock():
                now = round(written.made.timestamp() * 1000)
                self._in_play(entry.round).run_clock(entry.running, now)
            case entries.AddTime():
                self._in_play(entry.round).added_minutes += entry.minutes
            case entries.ShowLists():
                self.lists_open = entry.open
            case entries.Finish():
                if not self.rounds:
                    raise EventError("Play a round before you finish the event.")
                self.check_results_are_in()
                self.finished = True
            case entries.Reopen():
                self.finished = False
        self.log.append(written)

    def _known(self, player: int) -> int:
        if player not in self.players:
            raise EventError(f"The event has no player {player}.")
        return player

    def _in_play(self, number: int) -> Round:
        found = self.round(number)
        if found is not self.current:
            raise EventError(f"{found.name} is over, and stays as it was paired.")
        return found

    def _configure(self, new: Settings) -> None:
        old, played = self.settings, len(self.swiss)
        if not (new.win > new.loss and new.win >= new.draw >= new.loss):
            raise EventError("A win must give more points than a loss, with a draw between them.")
        if self.rounds and new.format != old.format:
            raise EventError("The lists are frozen, so the format can't change.")
        if self.cut and new.cut != old.cut:
            raise EventError("The top cut has begun, so its size can't change.")
        if new.rounds and new.rounds < played:
            raise EventError(f"{played} rounds are paired already, so there can't be fewer.")
        self.settings = new

    def _join(self, player: int) -> None:
        if player <= self.last_player:
            raise EventError(f"Player {player} joins out of order.")
        if player > entries.LAST_NUMBER:  # after an imported file's last id
            raise EventError(f"Players' ids end at {entries.LAST_NUMBER:,}, so nobody can join.")
        if len(self.players) >= MOST_PLAYERS:
            raise EventError(f"An event takes at most {MOST_PLAYERS} players.")
        if self.cut:
            raise EventError("The top cut has begun, so nobody can join.")
        self.players.append(player)
        self.last_player = player

    def _remove(self, player: int) -> None:
        if any(player in each.players for each in self.rounds):
            raise EventError("This player has been paired, so their results stay. Drop them.")
        self.players.remove(player)
        self.dropped.pop(player, None)

    def _pair(self, entry: entries.Pair) -> None:
        self.check_results_are_in()
        seated = [player for table in entry.tables for player in table]
        if len(set(seated)) < len(seated) or not set(seated) <= set(self.players):
            raise EventError("A round seats the event's own players, each once.")
        if self.cut and not (entry.cut and len(entry.tables) < len(self.cut[-1].tables)):
            raise EventError("Each round of the top cut is smaller than the last.")
        if entry.cut and len(entry.tables) not in (1, 2, 4):
            raise EventError("A round of the top cut has 1, 2 or 4 tables.")
        if not entry.cut and len(self.rounds) >= MOST_ROUNDS:
            raise EventError(f"An event has at most {MOST_ROUNDS} Swiss rounds.")
        tables = [Pairing(number, seats) for number, seats in enumerate(entry.tables, 1)]
        self.rounds.append(Round(len(self.rounds) + 1, tables, entry.cut))

    def _seat(self, playing: Round, player: int) -> None:
        if player not in self.latecomers:
            raise EventError("That player isn't waiting for a table.")
        playing.seat(player, self.late_opponent(player))

    def _report(self, entry: entries.Report, by: int) -> None:
        played, outcome = self.round(entry.round), entry.outcome
        table = played.table(entry.table)
        if by not in (ORGANISER, *table.players):
            raise EventError("A player reports only their own table.")
        if table.is_bye:
            raise EventError("A bye is a win, and needs no result.")
        if outcome:
            _check(outcome, played, table, by)
        elif by == ORGANISER and self.is_over(played):
            raise EventError(f"{played.name} is over. Correct the result instead of clearing it.")
        table.report(by, outcome, self.is_over(played))


def _check(outcome: entries.Outcome, played: Round, table: Pairing, by: int) -> None:
    if outcome.winner is not None and outcome.winner not in table.players:
        raise EventError(f"The winner must be one of the players at table {table.number}.")
    if outcome.winner is None and played.is_cut:
        raise EventError("A match in the top cut needs a winner.")
    if outcome.lost and (outcome.winner or outcome.games or by != ORGANISER):
        raise EventError("Only the organiser gives a double loss, with no winner and no games.")
    if outcome.games:
        more, fewer = outcome.games
        if not (more > fewer if outcome.winner else more == fewer < 2):
            raise EventError("The games don't fit the result. Give the winner's first, as in 2–1.")
