"""What one reader may see of a match. Pages and the API show nothing that didn't pass here."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from cardsite.accounts.models import User
from games.cards import CardFacts
from games.engine.base import Result
from games.engine.board import Board, Piece, board_for
from games.engine.chunks import CHUNK_STEPS, Entry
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


def _codes(pieces: Iterable[Piece]) -> Iterator[str]:
    for piece in pieces:
        yield piece.card
        yield from _codes(piece.attached)


class Sight:
    """One seat's view at most: two people on one device never see both hands."""

    def __init__(self, play: Play, user: User | None, seat: int | None = None) -> None:
        self.play, self.match = play, play.match
        match = play.match
        self.is_owner = match.is_owned_by(user)
        self.own_seats = own = play.seats_of(user.pk if user else None)
        self.may_act = self.is_owner or bool(own)  # as opposed to someone with a shared link
        self.is_guarded = match.is_guarded
        self.may_branch = self.may_act and not self.is_guarded  # and ask for a hint or a review
        # Where only bots play, or friends have finished, there is nobody to keep a secret from.
        is_open = self.may_branch and (match.has_friends or not match.humans)
        self.may_sit = list(range(len(match.players))) if is_open else own
        if seat is not None and seat not in self.may_sit:
            raise PlayError(f"You may not look at the cards of seat {seat}.")
        self.seat = own[0] if seat is None and len(own) == 1 else seat
        self.seats: tuple[int, ...] = () if self.seat is None else (self.seat,)

    @property
    def waited_for(self) -> list[int]:
        """Every seat whose choice is open. Only those who take part are told."""
        if not self.may_act or self.match.result or self.play.stopped:
            return []
        if self.match.is_live:
            return self.match.live.waiting
        return [choice.seat for choice in self.play.run.open_choices]

    @property
    def may_step(self) -> bool:
        """Whether the reader can take the next step, as nobody has to choose first."""
        is_held = self.match.result or self.match.live.gathering or self.play.stopped
        return self.may_act and not is_held and not self.waited_for

    @property
    def back_path(self) -> str:
        is_theirs = self.may_act if self.match.live.arranged else self.is_owner
        return self.match.back_path.replace("{match}", self.match.pk) if is_theirs else ""

    def face(self, code: str) -> CardFacts | None:
        """The match's own copy of a card. Among friends, it has none that the reader can't know."""
        is_veiled = self.match.has_friends and not self.may_branch
        return None if is_veiled and code not in self._known else self.play.kit.faces.get(code)

    def faces(self) -> Iterator[CardFacts]:
        """All of those, worked out only if they are read."""
        return filter(None, map(self.face, self.play.kit.faces))

    @cached_property
    def _known(self) -> set[str]:
        """The codes in the reader's deck, and of every card that they have been shown."""
        play, own = self.play, self.own_seats
        decks = filter(None, (play.kit.setup.decks[seat] for seat in own))
        steps = range(0, self.match.last_step + 1, CHUNK_STEPS)
        zones = [zone for step in steps for zone in play.history.chunk_at(step).zones()]
        if self.waiting_for() is not None:
            zones += play.run.board().zones
        shown = (
            code for zone in board_for(Board(zones), own).zones for code in _codes(zone.pieces)
        )
        return {*shown, *(card.code for deck in decks for card, _ in deck.cards)}

    def line(self, step: int) -> Line:
        return self._line(self.play.history.entry(step))

    def lines(self, first: int, last: int) -> list[Line]:
        return [self._line(entry) for entry in self.play.history.entries(first, last)]

    def board(self, step: int) -> Board:
        return board_for(self.play.history.board(step), self.seats)

    def result(self, step: int) -> Result | None:
        return self.match.outcome if step == self.match.last_step else None

    def waiting_for(self) -> int | None:
        """The first of the reader's own seats whose choice is open."""
        return next((seat for seat in self.waited_for if seat in self.own_seats), None)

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
