"""What counts of games can tell, and what they can't."""

import math
from statistics import NormalDist

Z_95 = 1.959964
_Z_POWER = 0.841621  # a real gap of the given size is then found four times in five
Interval = tuple[float, float]


def _around(middle: float, reach: float, lowest: float = -1.0) -> Interval:
    return round(max(middle - reach, lowest), 4), round(min(middle + reach, 1.0), 4)


def wilson(wins: int, games: int) -> Interval:
    """The 95% interval of a win rate. Unlike the usual one, it holds near 0 and 1."""
    if not games:
        return 0.0, 1.0
    square = Z_95**2
    middle = (wins + square / 2) / (games + square)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return _around(middle, reach, lowest=0.0)


def paired(gained: int, lost: int, games: int) -> Interval:
    """Bonett and Price's 95% interval of a gap in win rate, from the pairs that only one won."""
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    return _around(up - down, Z_95 * math.sqrt((up + down - (up - down) ** 2) / (games + 2)))


def games_to_tell(gained: int, lost: int, games: int) -> int | None:
    """About how many pairs would show a gap of the size seen. None if none was seen."""
    if gained == lost:
        return None
    gap, split = (gained - lost) / games, (gained + lost + 2) / (games + 2)
    needed = max((Z_95 + _Z_POWER) ** 2 * (split - gap**2) / gap**2, 2 * games)
    step = 10 ** max(int(math.log10(needed)) - 1, 1)
    return int(math.ceil(needed / step) * step)


def one_gap_of_many(one: tuple[int, int], other: tuple[int, int], gaps: int) -> Interval:
    """Agresti and Caffo's interval of the gap between two (wins, games).

    It is widened, by Bonferroni's rule, so that all the `gaps` intervals hold together at 95%.
    """
    rates = [((wins + 1) / (games + 2), games + 2) for wins, games in (one, other)]
    error = math.sqrt(sum(rate * (1 - rate) / games for rate, games in rates))
    return _around(rates[0][0] - rates[1][0], NormalDist().inv_cdf(1 - 0.025 / gaps) * error)


def verdict(interval: Interval) -> str:
    return "better" if interval[0] > 0 else "worse" if interval[1] < 0 else "noise"
