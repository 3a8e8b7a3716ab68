from django.conf import settings
from django.db import models


class Attempt(models.Model):
    """One try at a POST. The row is claimed before the view runs, and then given its answer."""

    key = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64)  # what a true repeat shares besides the key
    began = models.DateTimeField(auto_now_add=True, db_index=True)
    answer = models.BinaryField(null=True)
    # So that answers go with a deleted account. The view may just have deleted it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_constraint=False
    )

    def __str__(self) -> str:
        return self.key
