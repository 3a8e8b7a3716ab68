"""What one reader may see of a match. Pages and the API show nothing that didn't pass here."""

from msgspec import Struct

from cardsite.accounts.models import User
from games.engine.base import Result
from games.engine.board import Board, board_for
from games.engine.chunks import Entry
from games.engine.run import Question, Run
from play.kits import PlayError, StoppedError
from play.playing import Play


class Line(Struct, frozen=True, gc=False):
    index: int
    round: int
    turn: int
    phase: str
    seat: int | None
    text: str
    rule: str


class Asked(Struct, frozen=True):
    """A choice, with the table as it stood then: play may have moved on since the last step."""

    question: Question
    board: Board
    round: int
    phase: str
    taken: str = ""  # the option that was chosen, if the choice is in the past


class Sight:
    """One seat's view at most: two people on one device never see both hands."""

    def __init__(self, play: Play, user: User | None, seat: int | None = None) -> None:
        self.play, self.match = play, play.match
        self.is_owner = play.match.is_owned_by(user)
        humans = self.match.humans
        # Where only bots play, there is nobody to keep a secret from.
        everyone = list(range(len(self.match.players)))
        self.may_sit = (humans or everyone) if self.is_owner else []
        if seat is not None and seat not in self.may_sit:
            raise PlayError(f"You may not look at the cards of seat {seat}.")
        self.seat = humans[0] if self.is_owner and len(humans) == 1 else seat
        self.seats = () if self.seat is None else (self.seat,)

    def line(self, step: int) -> Line:
        return self._line(self.play.history.entry(step))

    def lines(self, first: int, last: int) -> list[Line]:
        return [self._line(entry) for entry in self.play.history.entries(first, last)]

    def board(self, step: int) -> Board:
        return board_for(self.play.history.board(step), self.seats)

    def result(self, step: int) -> Result | None:
        return self.match.outcome if step == self.match.last_step else None

    def waiting_for(self) -> int | None:
        """The seat whose choice is open. Only the owner is told."""
        if not self.is_owner or self.match.result or self.play.stopped:
            return None
        choice = self.play.open_choice()
        return choice.seat if choice else None

    def open_choice(self) -> Asked | None:
        if self.seat is None or self.waiting_for() != self.seat:
            return None
        return self._asked(self.play.run)

    def past_choice(self, step: int) -> Asked | None:
        """The first thing that this seat was asked after an earlier step."""
        answers = self.play.history.entry(step).answers
        if self.seat not in self.match.humans or all(who != self.seat for who, _ in answers):
            return None
        try:
            run = self.play.run_at(step)
        except StoppedError:
            return None
        for who, option in answers:
            if who == self.seat:
                return self._asked(run, option)
            run.answer(who, option)
        return None

    def _asked(self, run: Run, taken: str = "") -> Asked:
        question = run.question(next(c for c in run.open_choices if c.seat == self.seat))
        board = board_for(run.board(), self.seats)
        return Asked(question, board, run.state.round, run.state.phase, taken)

    def _line(self, entry: Entry) -> Line:
        text = entry.text_for(self.seats)
        return Line(entry.index, entry.round, entry.turn, entry.phase, entry.seat, text, entry.rule)
