from django.db import models

from cardsite.ids import new_id


class Advice(models.Model):
    """A seat's latest hint, or its review. It goes wherever its match goes."""

    HINT, REVIEW = "hint", "review"

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    match = models.ForeignKey("play.Match", models.CASCADE, related_name="advice", db_index=False)
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10)
    version = models.PositiveIntegerField()  # of the match, when it was asked for
    due = models.DateTimeField(null=True, blank=True)  # None once it is done
    findings = models.JSONField(null=True, blank=True)
    failed = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "advice"
        constraints = [
            models.UniqueConstraint(fields=("match", "seat", "kind"), name="one_advice_of_a_kind")
        ]
        indexes = [
            models.Index(
                fields=("due",), condition=models.Q(due__isnull=False), name="advice_to_work_out"
            )
        ]

    def __str__(self) -> str:
        return f"A {self.kind} for seat {self.seat} of {self.match_id}"

    @property
    def state(self) -> str:
        return "failed" if self.failed else "thinking" if self.due else "done"
