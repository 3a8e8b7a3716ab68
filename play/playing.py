"""Moves a stored match on, or branches it. Engines run first; the write comes last."""

from contextlib import nullcontext
from functools import cached_property

import msgspec
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from cardsite import limits
from cardsite.accounts.models import User
from games.engine.chunks import CHUNK_STEPS, Chunk, Entry
from games.engine.events import Choice
from games.engine.run import NotOfferedError, Run
from play.history import TAIL_COMPRESSION, History
from play.kits import Kit, OutdatedError, PlayError, StoppedError, kit_of, reporting_bugs
from play.models import HUMAN, Match, StoredChunk, StoredKit

# How far one request goes. Each of them also stops at a person's choice, and at the end.
STRIDES = ("step", "phase", "turn", "choice")
SEEK_STEPS = 1000  # read in one stride through steps already taken
_PROGRESS = ("version", "last_step", "round", "position", "tail", "result", "updated")


class StaleError(Exception):
    """The match has moved on since the caller saw it."""

    message = "The match has moved on in another tab or on another device. This is where it stands."


def has_arrived(start: Entry, entry: Entry, until: str) -> bool:
    if until == "phase":
        return (entry.round, entry.phase) != (start.round, start.phase)
    if until == "turn":
        return (entry.round, entry.turn) != (start.round, start.turn)
    return until == "step" and entry.index > start.index


class Play:
    """A match with its kit, its history and, when needed, its running game."""

    def __init__(self, match: Match, kit: Kit, history: History) -> None:
        self.match, self.kit, self.history = match, kit, history

    @classmethod
    def of(cls, match: Match) -> "Play":
        return cls(match, kit_of(match.pk), History(match.pk, Chunk.unpack(bytes(match.tail))))

    @classmethod
    def find(cls, match_id: str, user: User | None, own: bool = False) -> "Play":
        """Raises `Http404` unless it is the user's or, for reading, shared."""
        match = next(iter(Match.objects.filter(pk=match_id)), None)
        if match is None or not (match.is_owned_by(user) or (match.shared and not own)):
            raise Http404("There is no such match.")
        return cls.of(match)

    @cached_property
    def run(self) -> Run:
        """The game at its latest step. Raises `StoppedError`."""
        with reporting_bugs(f"match {self.match.pk}"):
            return self.kit.resume(bytes(self.match.position))

    @cached_property
    def _failure(self) -> StoppedError | None:
        try:
            self.run  # noqa: B018
        except StoppedError as error:
            return error
        return None

    @property
    def stopped(self) -> PlayError | None:
        """Why an unfinished match can't go on."""
        if self.match.result is not None:
            return None
        if max(self.match.version, self.match.last_step) >= limits.MATCH_STEPS:
            return PlayError(f"A match may have at most {limits.MATCH_STEPS:,} steps.")
        return self._failure

    @property
    def is_outdated(self) -> bool:
        return isinstance(self.stopped, OutdatedError)

    def open_choice(self) -> Choice | None:
        """Bots never keep anyone waiting, so it is a person's."""
        return next(iter(self.run.open_choices), None)

    def advance(self, version: int, option: str | None = None, until: str = "step") -> None:
        """Answers the open choice if there is one, then steps. Raises `StaleError`, `PlayError`."""
        if version != self.match.version:
            raise StaleError
        if self.match.result is not None:
            raise PlayError("This match is over.")
        if stopped := self.stopped:
            raise stopped
        choice = self.open_choice()
        if option is not None:
            self.choose(option)
        elif choice:
            raise PlayError(f"{self.match.names[choice.seat]} must choose: send an option.")
        self.go_on(until)
        self._update(version)

    def choose(self, option: str) -> None:
        choice = self.open_choice()
        if choice is None:
            raise PlayError("No choice is open, so no option is on offer.")
        try:
            self.answer(choice.seat, option)
        except NotOfferedError as error:
            raise PlayError(str(error)) from None
        self.let_bots_answer()

    def answer(self, seat: int, option: str) -> None:
        self.run.answer(seat, option)
        self.history.last.answers.append((seat, option))

    def take_step(self) -> None:
        frame = self.run.step()
        self.history.add(frame, self.run.position)

    def go_on(self, until: str) -> None:
        run, start = self.run, self.history.last
        for _ in range(min(limits.STEPS_A_REQUEST, limits.MATCH_STEPS - start.index)):
            if run.result or run.open_choices or has_arrived(start, self.history.last, until):
                return
            self.take_step()
            self.let_bots_answer()

    def let_bots_answer(self) -> None:
        run, players = self.run, self.match.players
        while choice := next((c for c in run.open_choices if players[c.seat] != HUMAN), None):
            self.answer(choice.seat, run.decide(choice, players[choice.seat], self.kit.setup.seed))

    def run_at(self, step: int) -> Run:
        """The game just after a step, before anyone answered. Raises `StoppedError`."""
        chunk = self.history.chunk_at(step)
        with reporting_bugs(f"match {self.match.pk} at step {step}"):
            run = self.kit.resume(chunk.position)
            for entry in chunk.entries[: step % CHUNK_STEPS]:
                for seat, option in entry.answers:
                    run.answer(seat, option)
                run.skip()
        return run

    def seek(self, step: int, until: str) -> int:
        """Where a stride from an earlier step lands, among the steps already taken."""
        start, last = self.history.entry(step), self.match.last_step
        humans = self.match.humans
        if until == "choice" and not humans:
            return last
        last = min(last, step + SEEK_STEPS)
        for entry in self.history.entries(step + 1, last):
            chose = until == "choice" and any(seat in humans for seat, _ in entry.answers)
            if chose or has_arrived(start, entry, until):
                return entry.index
        return last

    def check_step(self, step: int) -> None:
        if not 0 <= step <= self.match.last_step:
            raise PlayError(f"This match has steps 0 to {self.match.last_step}.")

    def branch(
        self, step: int, option: str | None = None, until: str = "step", seat: int | None = None
    ) -> "Play":
        """A new match that is this one up to a step. Raises `PlayError`.

        With a `seat`, the answers given after that step stand, up to the seat's first.
        """
        self.check_step(step)
        old = self.match
        kept = ("owner_id", "game_id", "mode", "title", "players", "names", "guided")
        match = Match(
            **{field: getattr(old, field) for field in kept},
            back_label=old.back_label,
            back_path=old.back_path,
            branched_from=old.pk,
        )
        tail = self.history.chunk_at(step).until(step % CHUNK_STEPS + 1)
        history = History(match.pk, tail)
        earlier = old.chunks.filter(number__lt=step // CHUNK_STEPS).values_list("number", "data")
        history.unsaved = {number: bytes(data) for number, data in earlier}
        new = Play(match, self.kit, history)
        new.run = self.run_at(step)
        for who, answer in self.history.entry(step).answers if seat is not None else ():
            if who == seat:
                break
            new.answer(who, answer)
        new.let_bots_answer()
        if option is not None:
            new.choose(option)
            new.go_on(until)
        new.insert()
        return new

    def share(self, shared: bool) -> None:
        self.match.shared = shared
        Match.objects.filter(pk=self.match.pk).update(shared=shared)

    def insert(self) -> None:
        self._note_progress()
        kit = StoredKit(match=self.match, data=self.kit.pack())
        with transaction.atomic():
            self.match.save(force_insert=True)
            kit.save(force_insert=True)
            StoredChunk.objects.bulk_create(self.history.new_rows())

    def _update(self, version: int) -> None:
        self.match.version = version + 1
        self._note_progress()
        chunks = self.history.new_rows()
        unmoved = Match.objects.filter(pk=self.match.pk, version=version)
        with transaction.atomic() if chunks else nullcontext():
            if not unmoved.update(**{name: getattr(self.match, name) for name in _PROGRESS}):
                raise StaleError
            if chunks:
                StoredChunk.objects.bulk_create(chunks)

    def _note_progress(self) -> None:
        match, last = self.match, self.history.last
        match.last_step, match.round, match.updated = last.index, last.round, timezone.now()
        match.position = msgspec.msgpack.encode(self.run.position)
        match.tail = self.history.tail.pack(TAIL_COMPRESSION)
        match.result = msgspec.to_builtins(self.run.result)
