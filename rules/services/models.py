from django.db import models

from rules.models import Game


class ServiceState(models.Model):
    """What every worker must know of one service: its switch, and how it has been answering."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    kind = models.CharField(max_length=10)  # "cards", "decks", "art", or the job "bans"
    is_on = models.BooleanField(default=False)  # in the admin; the environment may also turn it on
    failures = models.PositiveIntegerField(default=0)  # in a row
    fault = models.CharField(max_length=300, blank=True)  # the last, as the end of a sentence
    quiet_until = models.DateTimeField(null=True)
    minute = models.BigIntegerField(default=0)  # since 1970
    asked = models.PositiveIntegerField(default=0)  # in that minute
    refreshed = models.DateField(null=True)  # the day on which it last gave the bans

    class Meta:
        verbose_name = "community service"
        constraints = [models.UniqueConstraint(fields=("game", "kind"), name="one_state_a_service")]

    def __str__(self) -> str:
        return f"{self.game_id} {self.kind}"


class LookUp(models.Model):
    """A card that someone has wanted, and when the service may next be asked about it."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    code = models.CharField(max_length=100)
    due = models.DateTimeField(db_index=True)
    misses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("game", "code"), name="one_look_up_a_code")]

    def __str__(self) -> str:
        return self.code
