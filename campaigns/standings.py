"""Points, records and places, for a league and for whatever else ranks players by results."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Generic, TypeVar

Who = TypeVar("Who", bound=Hashable)
OUTCOMES = ("won", "drawn", "lost")


class Tally(Generic[Who]):
    """One player's results."""

    def __init__(self) -> None:
        self.points = 0
        self.results: list[str] = []  # each is one of OUTCOMES
        self.met: Counter[Who] = Counter()
        self.points_against: Counter[Who] = Counter()

    def add(self, outcome: str, points: int, opponents: Iterable[Who]) -> None:
        self.points += points
        self.results.append(outcome)
        for other in opponents:
            self.met[other] += 1
            self.points_against[other] += points

    def head_to_head(self, tallies: Mapping[Who, "Tally[Who]"]) -> int:
        """The points taken from those who are on the same points."""
        level = (other for other in self.points_against if tallies[other].points == self.points)
        return sum(self.points_against[other] for other in level)

    @property
    def record(self) -> dict[str, int]:
        return {outcome: self.results.count(outcome) for outcome in OUTCOMES}


def placed(scores: Mapping[Who, tuple[Any, ...]]) -> list[tuple[int, Who]]:
    """Highest first. Equal scores share a place, and stay in the order given."""
    places: dict[tuple[Any, ...], int] = {}
    ordered = sorted(scores, key=scores.__getitem__, reverse=True)
    return [(places.setdefault(scores[who], n), who) for n, who in enumerate(ordered, 1)]
