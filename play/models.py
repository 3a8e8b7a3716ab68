from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from cardsite.accounts.models import User
from cardsite.ids import new_id
from decks.models import Deck
from games.engine.base import Result
from play.coach.models import Advice as Advice  # Django looks for models here
from rules.models import Game

HUMAN, BOT, RANDOM, FRIEND, EXPERT = PLAYERS = ("human", "bot", "random", "friend", "expert")
PEOPLE = (HUMAN, FRIEND)
TAKE_BACK, REMATCH = "take-back", "rematch"
OPEN, AGREED, REFUSED = "open", "agreed", "refused"


class Proposal(msgspec.Struct):
    """Something that one player asks for, and all the others must agree to."""

    kind: str
    seat: int
    awaited: list[int]  # the seats that have yet to answer
    state: str = OPEN
    asked_in: int = 0  # the first version that showed it
    step: int = 0  # a take-back returns to this step,
    answers: int = 0  # and keeps so many of the answers that followed it
    rematch: str = ""  # its id, once agreed


class Live(msgspec.Struct, omit_defaults=True):
    """What a match needs when not everyone answers within the request."""

    waiting: list[int] = []  # the seats whose choices are open
    asked_in: int = 0  # the version that opened them. A sealed answer leaves it as it is
    gathering: bool = False  # a seat is still empty, so nothing has been dealt
    kit_key: str = ""  # new whenever the kit is rewritten, so that no worker keeps an old one
    conceded: list[int] = []
    proposal: Proposal | None = None
    arranged: bool = False  # by another app, whose link back is for every player
    sealed: bool = False  # its secrets are kept after the end too
    is_broken: bool = False  # the rules failed when an expert last tried to move


class MatchQuerySet(models.QuerySet["Match"]):
    def owned_by(self, user: User | None) -> "MatchQuerySet":
        return self.filter(owner=user) if user else self.none()

    def of_player(self, user: User | None) -> "MatchQuerySet":
        """Those that the user owns or has a seat in."""
        if user is None:
            return self.none()
        seated = Seat.objects.filter(user=user).values("match")
        return self.filter(models.Q(owner=user) | models.Q(pk__in=seated))

    def readable_by(self, user: User | None) -> "MatchQuerySet":
        return self.of_player(user) | self.filter(shared=True)

    def with_people(self, has_people: bool = True) -> "MatchQuerySet":
        # As text, since SQLite can't look inside a JSON list.
        seated = models.Q(players__icontains=HUMAN) | models.Q(players__icontains=FRIEND)
        return self.filter(seated if has_people else ~seated)

    def for_listing(self) -> "MatchQuerySet":
        """A playtest's replays are reached from its own page."""
        return self.filter(playtest=None).defer("position", "tail").order_by("-updated", "pk")


class Match(models.Model):
    """Start one with `play.starting.start_match`, and change it through `play.playing`."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="matches", db_index=False
    )
    game = models.ForeignKey(Game, models.PROTECT, db_index=False)
    mode = models.SlugField(db_index=False)
    title = models.TextField()
    players = models.JSONField()  # one of PLAYERS for each seat
    names = models.JSONField()
    shared = models.BooleanField(default=False)
    guided = models.BooleanField(default=False)
    back_label = models.TextField(blank=True)
    back_path = models.TextField(blank=True)
    # Not a key: the original may be deleted, and a backup restores rows in any order.
    branched_from = models.CharField(max_length=24, blank=True)
    playtest = models.ForeignKey(
        "Playtest", models.CASCADE, null=True, blank=True, related_name="replays"
    )

    version = models.PositiveIntegerField(default=1)
    last_step = models.PositiveIntegerField(default=0)
    round = models.PositiveIntegerField(default=0)
    position = models.BinaryField()
    tail = models.BinaryField()  # the chunk that is still filling, so that a step is one UPDATE
    result = models.JSONField(null=True, blank=True)
    live_data = models.JSONField(null=True, blank=True)  # read it as `live`
    expert_due = models.DateTimeField(null=True, blank=True)  # since when an expert must choose
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=("owner", "-updated"), name="matches_of_an_owner"),
            models.Index(
                fields=("expert_due",),
                condition=models.Q(expert_due__isnull=False),
                name="matches_awaiting_an_expert",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self._url

    @cached_property
    def _url(self) -> str:
        """The board links to it eight times, which took a twentieth of a step."""
        return reverse("play:match", args=[self.pk])

    @property
    def outcome(self) -> Result | None:
        """The winners, the reason and the feats, once the match has ended."""
        return msgspec.convert(self.result, Result) if self.result else None

    @cached_property
    def live(self) -> Live:
        """`Play.save` stores what is changed in it."""
        return msgspec.convert(self.live_data, Live) if self.live_data else Live()

    @property
    def humans(self) -> list[int]:
        """The seats of people, on any device."""
        return [seat for seat, player in enumerate(self.players) if player in PEOPLE]

    @property
    def has_friends(self) -> bool:
        return FRIEND in self.players

    @property
    def is_live(self) -> bool:
        """Whether it can move on while its reader does nothing."""
        return FRIEND in self.players or EXPERT in self.players

    @property
    def is_guarded(self) -> bool:
        """Whether each player is kept to their own seat: no other's cards, branch or hint."""
        return self.has_friends and (self.result is None or self.live.sealed)

    def asked_since(self, seat: int | None) -> int:
        """The first version with the seat's open choice. Sealed answers may have followed."""
        return self.live.asked_in if seat in self.live.waiting else self.version

    def player_at(self, seat: int) -> str:
        """A bot plays on for someone who has conceded."""
        return BOT if seat in self.live.conceded else str(self.players[seat])

    def is_owned_by(self, user: User | None) -> bool:
        return user is not None and self.owner_id == user.pk


class Seat(models.Model):
    """A person's place in a match with friends. Other matches have none: they are the owner's."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # The invitation. It outlasts its use, so that the link still leads its user to the match.
    key = models.CharField(max_length=24, null=True, blank=True, unique=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("match", "number"), name="one_seat_a_number")
        ]

    def __str__(self) -> str:
        return f"Seat {self.number + 1} of {self.match_id}"


class StoredKit(models.Model):
    """A match's own seed, decks and definitions: see `play.kits`. Once dealt, it never changes."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="kit")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"The kit of {self.pk}"


class StoredChunk(models.Model):
    """A full chunk of frames. It never changes."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="chunks", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("match", "number"), name="one_chunk_a_number")
        ]

    def __str__(self) -> str:
        return f"Chunk {self.number} of {self.match_id}"


class PlaytestQuerySet(models.QuerySet["Playtest"]):
    def owned_by(self, user: User | None) -> "PlaytestQuerySet":
        return self.filter(owner=user) if user else self.none()

    def unfinished(self) -> "PlaytestQuerySet":
        return self.filter(state=Playtest.State.RUNNING)


class Playtest(models.Model):
    """Bot games of one deck. All its progress is here, so any process can carry it on."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="playtests")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False)
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, blank=True, related_name="+")
    deck_name = models.TextField()
    mode = models.SlugField(db_index=False)
    plan = models.BinaryField()  # its own copy of the decks
    caveats = models.JSONField(default=list, blank=True)
    games = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    scores = models.JSONField()  # one for each opponent
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING, db_index=True)
    error = models.TextField(blank=True)
    examples = models.JSONField(default=dict, blank=True)  # "win" and "loss": a match and a seat
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    objects = PlaytestQuerySet.as_manager()

    class Meta:
        ordering = ("-created", "pk")

    def __str__(self) -> str:
        return f"Playtest of {self.deck_name}"

    def get_absolute_url(self) -> str:
        return reverse("play:playtest", args=[self.pk])
