from django.conf import settings
from django.db import models

from rules.models import Game


class Face(models.Model):
    """What is printed on a one-off. Workers never keep it, so saving it changes no revision."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    key = models.CharField(max_length=100, editable=False)
    code = models.CharField(max_length=100)
    name = models.CharField(max_length=200)
    faction = models.CharField(max_length=50, blank=True)
    cost = models.IntegerField(null=True, blank=True)
    stats = models.JSONField(default=dict, blank=True)
    text = models.TextField(blank=True)
    footer = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.name} ({self.code})"


class OneOff(Face):
    """The real card, from an import or the card service."""

    type = models.CharField(max_length=50)
    subtypes = models.JSONField(default=list, blank=True)
    set = models.CharField(max_length=100, blank=True)
    family = models.CharField(max_length=100, blank=True)
    note = models.TextField(blank=True, help_text="What on this card is not the maker's.")
    words = models.TextField(blank=True, editable=False)  # its texts, as searches compare them
    language = models.CharField(max_length=10, default="en", editable=False)
    # By each other language: {"name", "text", "footer"}, and "answers" if it has rulings.
    wordings = models.JSONField(default=dict, blank=True, editable=False)
    rulings = models.JSONField(default=list, blank=True, editable=False)  # [question, answer]
    is_edited = models.BooleanField(default=False, editable=False)  # so no import overwrites it

    status = models.CharField("status at its source", max_length=20, blank=True)
    status_date = models.DateField("date of that status", null=True, blank=True)
    banned = models.BooleanField("banned on this site", default=False)

    class Meta:
        verbose_name = "one-off card"
        constraints = [models.UniqueConstraint(fields=("game", "key"), name="one_one_off_a_key")]
        # With faction and cost, the builder counts 300,000 in 0.06 s, where the table takes 0.4.
        indexes = [
            models.Index(
                fields=("game", "family", "code", "faction", "cost"), name="one_offs_by_family"
            )
        ]


class EnteredCard(Face):
    """A one-off as a player typed it in. It counts for that player, until the real one is known."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("owner", "game", "key"), name="one_entry_a_card")
        ]


class FactionRanges(models.Model):
    """Which serials of one set belong to which faction."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    set = models.CharField(max_length=100)
    # JSON as text, of which a worker decodes only a family: {family: {faction: [[first, last]]}}.
    families = models.TextField()

    class Meta:
        verbose_name_plural = "faction ranges"
        constraints = [models.UniqueConstraint(fields=("game", "set"), name="one_ranges_a_set")]

    def __str__(self) -> str:
        return self.set


class Pool(models.Model):
    """The one-offs that a format allows this season."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    slug = models.SlugField(db_index=False)
    season = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("game", "slug"), name="one_pool_a_slug")]

    def __str__(self) -> str:
        return f"{self.slug}: {self.season}"


class PoolCard(models.Model):
    pool = models.ForeignKey(Pool, models.CASCADE, db_index=False, related_name="cards")
    key = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("pool", "key"), name="once_in_a_pool")]

    def __str__(self) -> str:
        return self.key
