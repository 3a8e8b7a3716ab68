from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.ids import new_id
from rules.models import Game


class DeckQuerySet(models.QuerySet["Deck"]):
    def live(self) -> "DeckQuerySet":
        return self.filter(deleted__isnull=True)

    def owned_by(self, user: User | None) -> "DeckQuerySet":
        return self.filter(owner=user) if user else self.none()

    def ready(self) -> "DeckQuerySet":
        """The bundled decks, which belong to nobody."""
        return self.live().filter(owner__isnull=True)

    def visible_to(self, user: User | None) -> "DeckQuerySet":
        shared = ~Q(sharing=Deck.Sharing.PRIVATE)
        return self.live().filter(shared | Q(owner=user) if user else shared)


class Deck(models.Model):
    """Change a stored deck through `decks.editing`, which locks it and records the change."""

    class Sharing(models.TextChoices):
        PRIVATE = "private", "Only me"
        LINK = "link", "Anyone with the link"
        PUBLIC = "public", "Published in the gallery"

    id = models.CharField(primary_key=True, max_length=120, default=new_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="decks"
    )
    game = models.ForeignKey(Game, models.PROTECT)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    format = models.SlugField(default="standard", db_index=False)
    # Pairs of printing code and quantity. Codes, not keys of rows, since a card may be unlisted.
    cards = models.JSONField(default=list, blank=True)
    unread = models.TextField(blank=True, help_text="Pasted lines that matched no card.")
    notes = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    sharing = models.CharField(max_length=10, choices=Sharing, default=Sharing.PRIVATE)
    only_owned = models.BooleanField(
        default=False, db_default=False, help_text="The builder keeps to the owner's collection."
    )
    original = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="copies"
    )
    credit = models.CharField(max_length=300, blank=True, help_text="What it was copied from.")
    version = models.PositiveIntegerField(default=1, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    updated = models.DateTimeField(default=timezone.now, editable=False)
    deleted = models.DateTimeField(null=True, blank=True)

    objects = DeckQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=("owner", "-updated"), name="decks_of_an_owner"),
            models.Index(fields=("sharing", "-updated"), name="decks_in_the_gallery"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("decks:deck", args=[self.pk])

    @property
    def quantities(self) -> dict[str, int]:
        return dict(self.cards)

    @property
    def is_ready(self) -> bool:
        return self.owner_id is None

    def is_owned_by(self, user: User | None) -> bool:
        return user is not None and self.owner_id == user.pk


class Change(models.Model):
    """One edit. `cards` and `fields` map a code or a field's name to its old and new value."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="changes", db_index=False)
    version = models.PositiveIntegerField()  # of the deck, after this edit
    cards = models.JSONField(default=dict)
    fields = models.JSONField(default=dict)
    undoes = models.PositiveIntegerField(null=True)  # the version of the edit that it takes back
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("deck", "version"), name="one_change_a_version")
        ]

    def __str__(self) -> str:
        return f"Edit {self.version}"


class Snapshot(models.Model):
    """A named version of a deck."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="snapshots")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    format = models.SlugField(db_index=False)
    cards = models.JSONField()
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-made",)

    def __str__(self) -> str:
        return self.name


class GalleryTerm(models.Model):
    """What a published deck can be found by, such as `tag:aggro` or `card:AX_04`."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="terms", db_index=False)
    term = models.CharField(max_length=220)
    updated = models.DateTimeField()  # the deck's, so that one index finds and orders the results

    class Meta:
        indexes = [models.Index(fields=("term", "-updated"), name="newest_decks_of_a_term")]
        constraints = [models.UniqueConstraint(fields=("deck", "term"), name="one_row_a_term")]

    def __str__(self) -> str:
        return self.term


class OwnedCard(models.Model):
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="owned_cards", db_index=False
    )
    game = models.ForeignKey(Game, models.PROTECT, db_index=False)
    key = models.CharField(max_length=100)  # all printings of a card count together
    code = models.CharField(max_length=100)
    quantity = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("owner", "game", "key"), name="one_row_an_owned_card")
        ]

    def __str__(self) -> str:
        return f"{self.quantity} {self.code}"


class CollectionImport(models.Model):
    """A recent import into a collection, kept so that it can be undone or its lines corrected."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="collection_imports"
    )
    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    summary = models.CharField(max_length=200)
    changes = models.JSONField(default=dict)  # the copies gained or lost, by code
    unread = models.TextField(blank=True)
    errors = models.JSONField(default=list)  # why the first unread lines couldn't be read
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.summary

    @property
    def is_fresh(self) -> bool:
        """The collection's page offers to undo it for an hour. Its import page always does."""
        return timezone.now() - self.made < timedelta(hours=1)
