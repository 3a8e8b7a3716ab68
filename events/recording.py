"""Every write to an event. Writers queue on its row, so that none is lost or sent back as stale."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from cardsite import limits
from cardsite.text import counted
from events import lists
from events.access import Access
from events.entries import ORGANISER, Entry, EventError, Written
from events.models import Event, Player, Record
from events.state import State

MOST_RECORDS = 10_000
MOST_LOG_BYTES = 3 * limits.MB // 2
MOST_BY_A_PLAYER = 100  # so that nobody can fill the log for the others


class Writer(Access):
    """The event as it stands under its lock."""

    has_changed = False

    @property
    def has_room(self) -> bool:
        """For one more short entry."""
        log = self.stored_log
        return len(log) < MOST_RECORDS and sum(map(len, log)) < MOST_LOG_BYTES - limits.KB

    def append(self, entry: Entry, by: int = ORGANISER) -> None:
        """Raises `EventError`."""
        state, written = self.state, Written(entry, timezone.now(), by)
        if by != ORGANISER and sum(each.by == by for each in state.log) >= MOST_BY_A_PLAYER:
            raise EventError("You have made too many changes. Ask the organiser to make this one.")
        was_frozen = state.frozen
        state.apply(written)
        self.stored_log.append(packed(written))
        check_size(self.stored_log)
        Record.objects.create(event=self.event, number=len(state.log), data=self.stored_log[-1])
        for player, final in self.secret_lists(state.frozen - was_frozen, was_frozen).items():
            self.event.players.filter(number=player).update(decklist=lists.pack(final))
        self.has_changed = True


@contextmanager
def writing(seen: Access) -> Iterator[Writer]:
    """All or nothing. What `seen` holds is out of date afterwards."""
    with transaction.atomic():
        event = Event.objects.select_for_update().filter(pk=seen.event.pk).first()
        if event is None:
            raise Http404("The event has just been deleted.")
        writer = Writer(event, seen.user)
        yield writer
        if writer.has_changed:
            event.version += 1
            event.headline, event.updated = _headline(writer.state), timezone.now()
            event.save()


@transaction.atomic
def create(event: Event, state: State, players: Sequence[Player] = ()) -> Event:
    event.headline = _headline(state)
    event.save(force_insert=True)
    Record.objects.bulk_create(
        Record(event=event, number=number, data=packed(each))
        for number, each in enumerate(state.log, 1)
    )
    Player.objects.bulk_create(players)
    return event


def packed(written: Written) -> str:
    return msgspec.json.encode(written).decode()


def check_size(log: Sequence[str]) -> None:
    if len(log) > MOST_RECORDS or sum(map(len, log)) > MOST_LOG_BYTES:
        most = f"{MOST_RECORDS:,} records and {MOST_LOG_BYTES / limits.MB} MB"
        raise EventError(f"An event's log may hold at most {most}.")


def stage(state: State) -> str:
    if state.finished or state.current is None:
        return "Finished" if state.finished else "Signing up"
    return state.current.name + ("" if state.cut else f" of {state.planned_rounds}")


def _headline(state: State) -> str:
    return f"{stage(state)} · {counted(len(state.players), 'player')}"
