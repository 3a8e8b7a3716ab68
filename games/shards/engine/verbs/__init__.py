"""What each verb of the card vocabulary does. Importing the package fills `resolve.VERBS`."""

from games.shards.engine.verbs import center, copying, gains, harms, piles, unlocks

__all__ = ["center", "copying", "gains", "harms", "piles", "unlocks"]
