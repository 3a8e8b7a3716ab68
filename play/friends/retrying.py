from collections.abc import Callable
from typing import TypeVar

from play.playing import Play, StaleError

T = TypeVar("T")


def insist(play: Play, change: Callable[[Play], T]) -> T:
    """Makes a change that holds whatever has just been played, again if it loses a race."""
    while True:
        try:
            return change(play)
        except StaleError:
            play = play.afresh()
