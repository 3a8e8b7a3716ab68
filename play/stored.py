"""Reads a match from its rows, and writes it back if nobody else has meanwhile."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import datetime, timedelta
from functools import cached_property
from typing import Self

import msgspec
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec.structs import replace

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import listed
from games.engine.chunks import CHUNK_STEPS, Chunk
from games.engine.run import Run
from play.history import TAIL_COMPRESSION, History
from play.kits import (
    BrokenError,
    Kit,
    OutdatedError,
    PlayError,
    StoppedError,
    kit_of,
    reporting_bugs,
)
from play.models import (
    EXPERT,
    Match,
    Seat,
    StoredChunk,
    StoredKit,
)

RETRY_AFTER = timedelta(minutes=10)
_PROGRESS = ("version", "last_step", "round", "position", "tail", "result", "updated")
_LIVE_PROGRESS = (*_PROGRESS, "live_data", "expert_due")


class StaleError(Exception):
    """The match has moved on since the caller saw it."""

    message = "The match has moved on in another tab or on another device. This is where it stands."


def _seats_in(match: Match) -> list[Seat]:
    return list(Seat.objects.filter(match=match).order_by("number")) if match.has_friends else []


def wake_expert(due: datetime | None) -> None:
    """Takes `Match.expert_due`. The background process ends when idle, and with its server."""
    if due:
        from play.playtests import queue  # it imports this module

        queue.wake_runner()


class StoredMatch:
    """A match with its kit, its history and, when needed, its running game."""

    def __init__(self, match: Match, kit: Kit, history: History) -> None:
        self.match, self.kit, self.history = match, kit, history
        self.user_id: int | None = match.owner_id  # whose moves `advance` and `branch` make
        self.has_moved = False  # since it was read, past the choices that were open then

    @classmethod
    def of(cls, match: Match) -> Self:
        kit = kit_of(match.pk, match.live.kit_key)
        return cls(match, kit, History(match.pk, Chunk.unpack(bytes(match.tail))))

    @classmethod
    def find(cls, match_id: str, user: User | None, own: bool = False) -> Self:
        """Raises `Http404` unless the user takes part in it or, for reading, it is shared."""
        for match in Match.objects.filter(pk=match_id):
            seats = _seats_in(match)
            takes_part = user and user.pk in (match.owner_id, *(seat.user_id for seat in seats))
            if takes_part or (match.shared and not own):
                play = cls.of(match)
                play.seats, play.user_id = seats, user.pk if user else None
                return play
        raise Http404("There is no such match.")

    def afresh(self) -> Self:
        """The match as it is stored now, for the same user."""
        play = self.of(get_object_or_404(Match, pk=self.match.pk))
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
        return self._failure or (BrokenError() if self.match.live.is_broken else None)

    def remind_expert(self) -> None:
        """One that had to give up tries again after a while, as the site may have been updated."""
        match, now = self.match, timezone.now()
        has_given_up = match.expert_due is None and self._awaits_an_expert
        if has_given_up and match.updated < now - RETRY_AFTER and not self._failure:
            Match.objects.filter(pk=match.pk, version=match.version).update(expert_due=now)
            match.expert_due = now
        wake_expert(match.expert_due)

    @property
    def _awaits_an_expert(self) -> bool:
        return any(self.match.players[seat] == EXPERT for seat in self.match.live.waiting)

    @property
    def is_outdated(self) -> bool:
        return isinstance(self.stopped, OutdatedError)

    def _reload(self) -> None:
        fresh = self.afresh()
        vars(self.match).update(vars(fresh.match))  # in place, as the caller may hold it
        self.history, self.run, self.seats = fresh.history, fresh.run, fresh.seats
        self.has_moved = False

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
            reason = result.reason
            if result.winners and not winners:
                names = listed([match.names[seat] for seat in result.winners])
                reason += f" {names} had conceded, so nobody wins."
            match.result = msgspec.to_builtins(replace(result, winners=winners, reason=reason))
        if result:
            live.proposal = None
        is_held = live.gathering or max(match.version, match.last_step) >= limits.MATCH_STEPS
        live.waiting = [] if is_held else [choice.seat for choice in self.run.open_choices]
        if self.has_moved:
            live.asked_in = match.version
        match.expert_due = match.updated if self._awaits_an_expert else None
        match.live_data = msgspec.to_builtins(live)
