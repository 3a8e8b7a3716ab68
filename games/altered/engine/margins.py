"""Three statistics as one number, so that the bot adds and compares them in a single step.

With three numbers apart, playouts take about a sixth longer.
"""

from collections.abc import Sequence

_BASE = 1 << 9  # a margin beyond half of this is misjudged, and nothing worse
WIDEST = 16  # a wider margin is no surer
NEVER = WIDEST + 1  # the margin of an Expedition that can't advance
_MOST_KEPT = 20_000
ONE_EACH = 1 + _BASE + _BASE**2


def packed(statistics: Sequence[int]) -> int:
    forest, mountain, water = statistics
    return forest + _BASE * (mountain + _BASE * water)


def unpacked(number: int) -> list[int]:
    half = _BASE // 2
    number += half * ONE_EACH
    return [number // _BASE**index % _BASE - half for index in range(3)]


class BestMargins(dict[int, int]):
    """By packed margins, the best of those in some terrains."""

    def __init__(self, terrains: int) -> None:
        self._counted = [index for index in range(3) if terrains >> index & 1]

    def __missing__(self, number: int) -> int:
        margins = unpacked(number)
        counted = [max(-WIDEST, min(margins[index], WIDEST)) for index in self._counted]
        best = max(counted, default=NEVER)
        if len(self) < _MOST_KEPT:
            self[number] = best
        return best


BEST_MARGINS = [BestMargins(terrains) for terrains in range(8)]
BY_TERRAIN = [BEST_MARGINS[1 << index] for index in range(3)]
