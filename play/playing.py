"""Moves a stored match on, or branches it. Engines run first; the write comes last."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import cached_property

import msgspec
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec.structs import replace

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import listed
from games.engine.chunks import CHUNK_STEPS, Chunk, Entry
from games.engine.events import Choice
from games.engine.run import NotOfferedError, Run
from play.history import TAIL_COMPRESSION, History
from play.kits import Kit, OutdatedError, PlayError, StoppedError, kit_of, reporting_bugs
from play.models import (
    BOT,
    EXPERT,
    HUMAN,
    OPEN,
    PEOPLE,
    RANDOM,
    REFUSED,
    Match,
    Seat,
    StoredChunk,
    StoredKit,
)

# How far one request goes. Each of them also stops at a person's choice, and at the end.
STRIDES = ("step", "phase", "turn", "choice")
SEEK_STEPS = 1000  # read in one stride through steps already taken
_PROGRESS = ("version", "last_step", "round", "position", "tail", "result", "updated")
_LIVE_PROGRESS = (*_PROGRESS, "live_data", "expert_due")


class StaleError(Exception):
    """The match has moved on since the caller saw it."""

    message = "The match has moved on in another tab or on another device. This is where it stands."


def _seats_in(match: Match) -> list[Seat]:
    return list(Seat.objects.filter(match=match).order_by("number")) if match.has_friends else []


def has_arrived(start: Entry, entry: Entry, until: str) -> bool:
    if until == "phase":
        return (entry.round, entry.phase) != (start.round, start.phase)
    if until == "turn":
        return (entry.round, entry.turn) != (start.round, start.turn)
    return until == "step" and entry.index > start.index


def wake_expert(due: datetime | None) -> None:
    """Takes `Match.expert_due`. The background process ends when idle, and with its server."""
    if due:
        from play.playtests import queue  # it imports this module

        queue.wake_runner()


class Play:
    """A match with its kit, its history and, when needed, its running game."""

    def __init__(self, match: Match, kit: Kit, history: History) -> None:
        self.match, self.kit, self.history = match, kit, history
        self.user_id: int | None = match.owner_id  # whose moves `advance` and `branch` make
        self.has_moved = False  # since it was read, past the choices that were open then

    @classmethod
    def of(cls, match: Match) -> "Play":
        kit = kit_of(match.pk, match.live.kit_key)
        return cls(match, kit, History(match.pk, Chunk.unpack(bytes(match.tail))))

    @classmethod
    def find(cls, match_id: str, user: User | None, own: bool = False) -> "Play":
        """Raises `Http404` unless the user takes part in it or, for reading, it is shared."""
        for match in Match.objects.filter(pk=match_id):
            seats = _seats_in(match)
            takes_part = user and user.pk in (match.owner_id, *(seat.user_id for seat in seats))
            if takes_part or (match.shared and not own):
                play = cls.of(match)
                play.seats, play.user_id = seats, user.pk if user else None
                return play
        raise Http404("There is no such match.")

    def afresh(self) -> "Play":
        """The match as it is stored now, for the same user."""
        play = Play.of(get_object_or_404(Match, pk=self.match.pk))
        play.user_id = self.user_id
        return play

    @cached_property
    def seats(self) -> list[Seat]:
        return _seats_in(self.match)

    def seats_of(self, user_id: int | None) -> list[int]:
        """The seats in which this user chooses."""
        if self.match.has_friends:
            return [seat.number for seat in self.seats if user_id and seat.user_id == user_id]
        return self.match.humans if user_id == self.match.owner_id else []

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
        """The user's, where others may be choosing elsewhere. Quick bots keep nobody waiting."""
        choices = self.run.open_choices
        if self.match.is_live:
            own = self.seats_of(self.user_id)
            choices = [choice for choice in choices if choice.seat in own]
        return next(iter(choices), None)

    def check_under_way(self) -> None:
        if self.match.result is not None:
            raise PlayError("This match is over.")
        if self.match.live.gathering:
            raise PlayError("The match starts when its last seat is taken.")

    def advance(self, version: int, option: str | None = None, until: str = "step") -> None:
        """Answers the open choice if there is one, then steps. Raises `StaleError`, `PlayError`.

        With friends, play always runs on to the next choice.
        """
        while True:
            self._check_version(version)
            self.check_under_way()
            if stopped := self.stopped:
                raise stopped
            if option is not None:
                self.choose(option)
            elif choice := self.open_choice():
                raise PlayError(f"{self.match.names[choice.seat]} must choose: send an option.")
            elif self.run.open_choices:
                if self.match.has_friends:
                    raise self._out_of_turn()
                return wake_expert(self.match.expert_due)
            self.go_on("choice" if self.match.has_friends else until)
            try:
                return self.save(self.match.version)
            except StaleError:
                if not self.match.is_live:
                    raise
                self._reload()  # another's sealed answer may have come first

    def _reload(self) -> None:
        fresh = self.afresh()
        vars(self.match).update(vars(fresh.match))  # in place, as the caller may hold it
        self.history, self.run, self.seats = fresh.history, fresh.run, fresh.seats
        self.has_moved = False

    def _check_version(self, version: int) -> None:
        """A choice may be answered from any version in which it was already open."""
        match = self.match
        if version != match.version and not (
            match.live.asked_in <= version < match.version
            and any(seat in match.live.waiting for seat in self.seats_of(self.user_id))
            and not self._shares_a_device()
        ):
            raise StaleError

    def _shares_a_device(self) -> bool:
        """Then a repeated tap would answer for the next person."""
        return len(self.seats_of(self.user_id)) > 1

    def _out_of_turn(self) -> PlayError:
        names = [self.match.names[choice.seat] for choice in self.run.open_choices]
        return PlayError(f"It isn't your turn: waiting for {listed(names)}.")

    def choose(self, option: str) -> None:
        choice = self.open_choice()
        if choice is None and self.run.open_choices:
            raise self._out_of_turn()
        if choice is None:
            raise PlayError("No choice is open, so no option is on offer.")
        if proposal := self.match.live.proposal:
            # Playing on says no, or withdraws one's own request.
            is_refusal = proposal.state == OPEN and proposal.seat != choice.seat
            proposal.state = REFUSED
            self.match.live.proposal = proposal if is_refusal else None
        try:
            self.answer(choice.seat, option)
        except NotOfferedError as error:
            raise PlayError(str(error)) from None
        self.let_bots_answer()

    def answer(self, seat: int, option: str) -> None:
        self.has_moved |= len(self.run.open_choices) == 1
        self.run.answer(seat, option)
        self.history.last.answers.append((seat, option))

    def take_step(self) -> None:
        self.has_moved = True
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
        run, at, quick = self.run, self.match.player_at, (BOT, RANDOM)
        while choice := next((c for c in run.open_choices if at(c.seat) in quick), None):
            self.answer(choice.seat, run.decide(choice, at(choice.seat), self.kit.setup.seed))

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

        With a `seat`, the answers given after that step stand, up to the seat's first. A branch of
        a match with friends is the user's alone: bots take the other people's seats.
        """
        self.check_step(step)
        old = self.match
        if old.is_guarded:
            when = "never opens" if old.live.sealed else "opens only when it has ended"
            raise PlayError(f"A branch would show the others' cards, and this match {when}.")
        kept = ("owner_id", "game_id", "mode", "title", "players", "names", "guided")
        match = Match(
            **{field: getattr(old, field) for field in kept},
            back_label=old.back_label,
            back_path=old.back_path,
            branched_from=old.pk,
        )
        if old.has_friends:
            own = self.seats_of(self.user_id) if seat is None else [seat]
            match.players = [
                HUMAN if number in own else BOT if player in PEOPLE else player
                for number, player in enumerate(old.players)
            ]
            match.owner_id, match.back_label, match.back_path = self.user_id or old.owner_id, "", ""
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

    def insert(self, seats: Sequence[Seat] = ()) -> None:
        self.has_moved = True
        self._note_progress()
        kit = StoredKit(match=self.match, data=self.kit.pack())
        with transaction.atomic():
            self.match.save(force_insert=True)
            kit.save(force_insert=True)
            StoredChunk.objects.bulk_create(self.history.new_rows())
            Seat.objects.bulk_create(seats)
        wake_expert(self.match.expert_due)

    def save(self, version: int, *also: str) -> None:
        """Stores the progress, and the fields in `also`, unless the match has left that version.

        Raises `StaleError`.
        """
        match, history = self.match, self.history
        match.version = version + 1
        self._note_progress()
        chunks = history.new_rows()
        with transaction.atomic() if chunks or history.is_rewound else nullcontext():
            self._write(version, *(_PROGRESS if match.live_data is None else _LIVE_PROGRESS), *also)
            if history.is_rewound:
                kept = min(history.unsaved, default=match.last_step // CHUNK_STEPS)
                match.chunks.filter(number__gte=kept).delete()
            if chunks:
                StoredChunk.objects.bulk_create(chunks)
        wake_expert(match.expert_due)

    def save_aside(self, *also: str) -> None:
        """Stores a change that is no move, and needs no engine. Raises `StaleError`."""
        match = self.match
        match.version += 1
        match.live_data, match.updated = msgspec.to_builtins(match.live), timezone.now()
        self._write(match.version - 1, "version", "live_data", "updated", *also)

    def _write(self, version: int, *fields: str) -> None:
        unmoved = Match.objects.filter(pk=self.match.pk, version=version)
        if not unmoved.update(**{name: getattr(self.match, name) for name in fields}):
            raise StaleError

    def _note_progress(self) -> None:
        match, last = self.match, self.history.last
        match.last_step, match.round, match.updated = last.index, last.round, timezone.now()
        match.position = msgspec.msgpack.encode(self.run.position)
        match.tail = self.history.tail.pack(TAIL_COMPRESSION)
        match.result = msgspec.to_builtins(self.run.result)
        if match.is_live or match.live.conceded:
            self._note_who_is_awaited()

    def _note_who_is_awaited(self) -> None:
        match, live, result = self.match, self.match.live, self.run.result
        if result and live.conceded:
            winners = tuple(seat for seat in result.winners if seat not in live.conceded)
            match.result = msgspec.to_builtins(replace(result, winners=winners))
        if result:
            live.proposal = None
        is_held = live.gathering or max(match.version, match.last_step) >= limits.MATCH_STEPS
        live.waiting = [] if is_held else [choice.seat for choice in self.run.open_choices]
        if self.has_moved:
            live.asked_in = match.version
        is_due = any(match.players[seat] == EXPERT for seat in live.waiting)
        match.expert_due = match.updated if is_due else None
        match.live_data = msgspec.to_builtins(live)
