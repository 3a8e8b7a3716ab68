from typing import Any, Literal

from django.db import models

from cardsite.ids import new_id

OWNERS_PRECEDENCE = 2**40  # the owner's own tables and edits outrank any catalogue
OwnersPart = Literal["", "added", "changed"]


class Game(models.Model):
    slug = models.SlugField(primary_key=True)
    name = models.CharField(max_length=100)
    spec = models.TextField(editable=False)  # JSON as text: PostgreSQL's jsonb would reorder keys
    formats = models.TextField(editable=False)
    campaigns = models.JSONField(default=dict, editable=False)  # slug: the text of its TOML file
    quick_reference = models.TextField(blank=True)
    figures = models.JSONField(default=dict, editable=False)
    content_hash = models.CharField(max_length=64, blank=True, editable=False)
    # Workers keep a game's content in memory until this changes.
    revision = models.CharField(max_length=24, default=new_id, editable=False)
    # When only this changes, they read the bans again and keep the rest.
    bans_revision = models.CharField(max_length=24, blank=True, db_default="", editable=False)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        Game.touch(self.slug)

    @classmethod
    def touch(cls, slug: str) -> None:
        """Call this after changing a game's rows in bulk."""
        cls.objects.filter(slug=slug).update(revision=new_id())

    @classmethod
    def touch_bans(cls, slug: str) -> None:
        """Call this instead if nothing but `Card.BAN_FIELDS` has changed."""
        cls.objects.filter(slug=slug).update(bans_revision=new_id())


class Content(models.Model):
    """A row that workers keep in memory."""

    game = models.ForeignKey(Game, models.CASCADE)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        Game.touch(self.game_id)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        deleted = super().delete(*args, **kwargs)
        Game.touch(self.game_id)
        return deleted


class Faction(Content):
    slug = models.SlugField()
    name = models.CharField(max_length=100)
    colour = models.SlugField(default="slate")
    neutral = models.BooleanField(default=False, help_text="Fits any deck.")
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("game", "position")
        constraints = [models.UniqueConstraint(fields=("game", "slug"), name="one_faction_a_slug")]

    def __str__(self) -> str:
        return self.name


class Card(Content):
    """What the rules see. Its printings differ only in set and art."""

    class Origin(models.TextChoices):
        BUNDLED = "bundled"
        IMPORTED = "imported"

    BAN_FIELDS = ("status", "status_date", "banned", "uniques_banned")

    key = models.CharField(max_length=100, editable=False)
    code = models.CharField(max_length=100, help_text="The code of its usual printing.")
    name = models.CharField(max_length=200)
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, blank=True)
    type = models.SlugField()
    rarity = models.SlugField(blank=True)
    cost = models.IntegerField(null=True, blank=True)
    stats = models.JSONField(default=dict, blank=True)
    subtypes = models.JSONField(default=list, blank=True)
    text = models.TextField(blank=True)
    footer = models.TextField(blank=True)
    set = models.CharField(max_length=100, blank=True)
    family = models.CharField(max_length=100, blank=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.IMPORTED)
    note = models.TextField(blank=True, help_text="What on this card is not the maker's.")
    stand_ins = models.JSONField(default=list, blank=True)
    # By language: {"name", "text", "footer", "rank", "questions"}; ranks order the printings read.
    # Other languages than English may also have "type", "subtypes" and "answers".
    wordings = models.JSONField(default=dict, blank=True, editable=False)
    # What the card would be without the owner's changes: {"facts", "rank", "set"}.
    original = models.JSONField(null=True, blank=True, editable=False)

    status = models.CharField("status in the catalogue", max_length=20, blank=True)
    status_date = models.DateField("date of that catalogue", null=True, blank=True)
    banned = models.BooleanField("banned on this site", default=False)
    uniques_banned = models.BooleanField("all Uniques of its family are banned", default=False)

    class Meta:
        ordering = ("game", "name", "key")
        constraints = [models.UniqueConstraint(fields=("game", "key"), name="one_card_a_key")]

    def __str__(self) -> str:
        return f"{self.name} ({self.code})"

    @property
    def owners_part(self) -> OwnersPart:
        return owners_part(self.wordings, self.original)


def owners_part(wordings: dict[str, Any], original: object) -> OwnersPart:
    """Whether the site's owner made up a card, changed one of the game's, or neither."""
    if wordings.get("en", {}).get("rank", [0])[0] != OWNERS_PRECEDENCE:
        return ""
    return "changed" if original else "added"


class Printing(Content):
    card = models.ForeignKey(Card, models.CASCADE, related_name="printings")
    code = models.CharField(max_length=100)
    set = models.CharField(max_length=100, blank=True)
    set_name = models.CharField(max_length=200, blank=True)
    variant = models.CharField(max_length=100, blank=True)
    number = models.CharField(max_length=100, blank=True)
    preference = models.IntegerField(default=0, help_text="The lowest is the usual printing.")

    class Meta:
        ordering = ("preference", "code")
        constraints = [models.UniqueConstraint(fields=("game", "code"), name="one_printing_a_code")]

    def __str__(self) -> str:
        return self.code


class CardRuling(Content):
    card = models.ForeignKey(Card, models.CASCADE, related_name="rulings")
    question = models.TextField()
    answer = models.TextField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.question[:80]


class Rule(Content):
    slug = models.CharField("id", max_length=100)
    number = models.CharField(max_length=10)
    position = models.PositiveIntegerField()
    chapter = models.CharField(max_length=200)
    title = models.CharField(max_length=300)
    body = models.TextField()
    also = models.JSONField("players' words", default=list, blank=True)
    source = models.CharField(max_length=300, blank=True)
    was = models.JSONField("retired ids", default=list, blank=True)

    class Meta:
        ordering = ("game", "position")
        constraints = [models.UniqueConstraint(fields=("game", "slug"), name="one_rule_an_id")]

    def __str__(self) -> str:
        return f"{self.number} {self.title}"

    def get_absolute_url(self) -> str:
        return f"/{self.game_id}/rules/{self.slug}/"


class Term(Content):
    """A glossary entry."""

    name = models.CharField(max_length=100)
    forms = models.JSONField("other forms", default=list, blank=True)
    definition = models.TextField()
    rule = models.ForeignKey(Rule, models.CASCADE, related_name="terms")

    class Meta:
        ordering = ("game", "name")

    def __str__(self) -> str:
        return self.name


class PendingUpload(models.Model):
    """An upload that waits while the owner reads what importing it would change."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    files = models.BinaryField()  # names and contents, in MessagePack
    options = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.id
