"""Events, for `cardsite.accounts.personal_data`."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from cardsite.accounts.models import User
from cardsite.accounts.personal_data import Files, file_name
from events import entering, playing
from events.access import Access
from events.exports import export
from events.models import Event, Player
from events.recording import writing

DELETED_KEPT_FOR = timedelta(days=30)


def _events_of(user: User) -> list[Event]:
    joined = Player.objects.filter(user=user).values("event")
    return list(Event.objects.filter(Q(owner=user) | Q(pk__in=joined)).order_by("pk"))


def files(user: User) -> Files:
    for event in _events_of(user):
        access = Access(event, user)
        own = "events/deleted" if event.deleted else "events"
        folder = own if access.is_organiser else "events/joined"
        yield f"{folder}/{file_name(event.name, event.pk)}", export(access)


def forget(user: User) -> None:
    """The others keep their rounds and tie-breaks, against a player with no name and no list."""
    for event in _events_of(user):
        with writing(Access(event, user)) as at:
            for player in at.own:
                playing.close_tables(at, player)
                entering.erase(at, player)


def prune() -> dict[str, int]:
    old = Event.objects.filter(deleted__lt=timezone.now() - DELETED_KEPT_FOR)
    return {"deleted event": old.delete()[1].get(Event._meta.label, 0)}
