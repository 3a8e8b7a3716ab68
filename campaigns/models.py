from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.ids import new_id
from rules.models import Game


class Role(models.TextChoices):
    """What a link grants."""

    EDIT = "edit", "Can edit"
    VIEW = "view", "Can view"


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def live(self) -> "CampaignQuerySet":
        return self.filter(deleted__isnull=True)

    def owned_by(self, user: User | None) -> "CampaignQuerySet":
        return self.filter(owner=user) if user else self.none()

    def visible_to(self, user: User | None) -> "CampaignQuerySet":
        if user is None:
            return self.none()
        joined = Member.objects.filter(user=user).values("campaign")
        direct = Q(owner=user) | Q(pk__in=joined)
        parents = Campaign.objects.live().filter(direct).values("pk")
        return self.live().filter(direct | Q(shared_with_group=True, side_quest_of__in=parents))


class Campaign(models.Model):
    """Change a stored campaign through `campaigns.recording`, which keeps the version."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False)
    definition = models.SlugField(db_index=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    players = models.JSONField(help_text="Those it started with. Later changes are entries.")
    side_quest_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="side_quests"
    )
    shared_with_group = models.BooleanField(
        default=False, db_default=False, help_text="Those in its main campaign are in it too."
    )
    version = models.PositiveIntegerField(default=1, editable=False)
    # Copied from the progress at each write, so that a list of campaigns replays no log.
    headline = models.TextField(editable=False)
    percent = models.PositiveSmallIntegerField(null=True, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    updated = models.DateTimeField(default=timezone.now, editable=False)
    deleted = models.DateTimeField(null=True, blank=True)

    objects = CampaignQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:campaign", args=[self.pk])


class Record(models.Model):
    """One write to the log: an entry, or an amendment of one. It never changes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records", db_index=False)
    number = models.PositiveIntegerField()  # from 1, with no gaps
    body = models.TextField()  # JSON of a `campaigns.entries.Body`; as text, it is read faster
    by = models.CharField(max_length=150, blank=True)
    made = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=32, blank=True)  # the same for a form that is sent twice

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("campaign", "number"), name="one_record_a_number")
        ]
        indexes = [models.Index(fields=("campaign", "key"), name="records_by_key")]

    def __str__(self) -> str:
        return f"Record {self.number}"


class Link(models.Model):
    """Whoever has the key may join. Deleting the row revokes it."""

    key = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="links", db_index=False)
    role = models.CharField(max_length=4, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("campaign", "role"), name="one_link_a_role")]

    def __str__(self) -> str:
        return f"Link to {self.role}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:join", args=[self.key])


class Member(models.Model):
    """Someone who joined by a link, and who goes when it is revoked."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members", db_index=False)
    link = models.ForeignKey(Link, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("campaign", "user"), name="one_membership_a_user")
        ]

    def __str__(self) -> str:
        return self.name or self.user.public_name


class FormerMember(models.Model):
    """Someone whom the owner has shut out. They are told so; a stranger is told nothing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    removed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.user.public_name
