"""The whole site in one file, which opens on either database and in every later release."""

from django.dispatch import Signal

# Sent inside the transaction that restores a backup. An app whose workers remember rows makes
# them forget here.
restored = Signal()
