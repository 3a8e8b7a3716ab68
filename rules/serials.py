"""A one-off that a player gives without its serial is saved under a stand-in number."""

from cardsite import limits

HIGHEST = 65_535  # the most that a deck code holds, and far more than any family has


def is_stand_in(serial: int | None) -> bool:
    """Stand-ins count down from the highest. Low ones can't be told by their number alone."""
    return serial is not None and HIGHEST - limits.DECK_CARDS < serial <= HIGHEST
