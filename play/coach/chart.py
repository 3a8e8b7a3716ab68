"""Where a review's chart puts things, in hundredths of its width and height."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Any

from play.coach.reviews import Mistake, Point

_MOST_LABELS = 8
_MARK = 22  # pixels across


def chart(points: Sequence[Point], mistakes: Sequence[Mistake], won: bool) -> dict[str, Any]:
    """The line ends at the result. Numbers are text, so that no locale writes a decimal comma."""
    chances = [*(point.chance for point in points), float(won)]
    xs = [f"{100 * place / len(points):.2f}" for place in range(len(chances))]
    ys = [f"{100 * (1 - chance):.1f}" for chance in chances]
    turns = [(point.round, point.turn) for point in points]
    marked = [turns.index((mistake.round, mistake.turn)) for mistake in mistakes]
    rounds = groupby(range(len(points)), lambda place: points[place].round)
    starts = [(number, next(places)) for number, places in rounds if number]
    return {
        "line": " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True)),
        "rounds": [
            {"number": number, "x": xs[place]}
            for number, place in starts[:: ceil(len(starts) / _MOST_LABELS) or 1]
        ],
        "marks": [
            {
                "number": before + 1,
                "x": xs[place],
                "y": ys[place],
                # Marks of one turn stand in a column, towards the middle.
                "lift": marked[:before].count(place) * _MARK * (1 if chances[place] > 0.5 else -1),
            }
            for before, place in enumerate(marked)
        ],
    }
