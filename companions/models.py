from django.conf import settings
from django.db import models
from django.urls import reverse

from cardsite.ids import new_id
from companions import codes


class Table(models.Model):
    code = models.CharField(max_length=codes.LENGTH, unique=True)
    game = models.SlugField(db_index=False)
    version = models.PositiveIntegerField(default=1)
    state = models.TextField(help_text="A companions.state.State, as JSON.")
    changed = models.DateTimeField(auto_now=True)
    opened_for = models.CharField(
        max_length=100,
        blank=True,
        default="",
        db_index=True,
        help_text="How the app that opened it, such as campaigns, finds it again.",
    )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("companions:table", args=[self.code])


class Member(models.Model):
    """Someone who has joined a table, with or without a seat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Lets a poll read the table without a session, and without a code that could be guessed.
    key = models.CharField(max_length=24, unique=True, default=new_id)

    def __str__(self) -> str:
        return f"{self.user} at {self.table}"


class Receipt(models.Model):
    """A tap that was applied, so that a retry is not applied again and it can be undone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=100)
    version = models.PositiveIntegerField()
    before = models.TextField(blank=True, help_text="A companions.state.Snapshot, as JSON.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "key"], name="each_tap_once"),
            models.UniqueConstraint(fields=["table", "version"], name="one_tap_a_version"),
        ]

    def __str__(self) -> str:
        return f"{self.table} version {self.version}"
