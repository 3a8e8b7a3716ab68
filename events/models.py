import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.ids import new_id
from rules.models import Game


def new_seed() -> int:
    return secrets.randbits(31)


class EventQuerySet(models.QuerySet["Event"]):
    def live(self) -> "EventQuerySet":
        return self.filter(deleted__isnull=True)

    def owned_by(self, user: User | None) -> "EventQuerySet":
        return self.filter(owner=user) if user else self.none()

    def visible_to(self, user: User | None) -> "EventQuerySet":
        if user is None:
            return self.none()
        joined = Player.objects.filter(user=user).values("event")
        return self.live().filter(Q(owner=user) | Q(pk__in=joined))


class Event(models.Model):
    """Change a stored event through `events.recording`, which locks it and keeps the version."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="events")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    key = models.CharField(max_length=24, unique=True, default=new_id, help_text="To join it.")
    screen_key = models.CharField(max_length=24, unique=True, default=new_id)
    poll_key = models.CharField(max_length=24, default=new_id, help_text="To ask if it changed.")
    seed = models.PositiveIntegerField(default=new_seed)
    version = models.PositiveIntegerField(default=1, editable=False)
    # Copied from the state at each write, so that a list of events replays no log.
    headline = models.TextField(editable=False)
    league = models.ForeignKey(Campaign, models.SET_NULL, null=True, blank=True, related_name="+")
    created = models.DateTimeField(default=timezone.now, editable=False)
    updated = models.DateTimeField(default=timezone.now, editable=False)
    deleted = models.DateTimeField(null=True, blank=True)

    objects = EventQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("events:event", args=[self.pk])


class Record(models.Model):
    """One write to the log. It never changes."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="records", db_index=False)
    number = models.PositiveIntegerField()  # from 1, with no gaps
    data = models.TextField()  # JSON of an `events.entries.Written`

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("event", "number"), name="one_event_record_a_number")
        ]

    def __str__(self) -> str:
        return f"Record {self.number}"


class Player(models.Model):
    """All that is personal about a player. It stands outside the log, so that it can be erased."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="players", db_index=False)
    number = models.PositiveIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=limits.PLAYER_NAME_LENGTH)
    decklist = models.TextField(blank=True)  # JSON of an `events.lists.Decklist`
    key = models.CharField(
        max_length=24, unique=True, default=new_id, help_text="Takes this place, once."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("event", "number"), name="one_player_a_number")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("events:player", args=[self.event_id, self.number])


class SiteGame(models.Model):
    """A pairing's game on the site. It has no match until both players have asked for it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="site_games")
    pairing = models.CharField(max_length=30)
    asked_by = models.PositiveIntegerField()
    match = models.CharField(max_length=24, blank=True)  # not a key: its players may delete it

    def __str__(self) -> str:
        return self.pairing
