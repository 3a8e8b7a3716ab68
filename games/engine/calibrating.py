"""Fits a judge's weights to quick bots' games: `python -m games.engine.calibrating GAME`."""

import argparse
from math import exp
from operator import mul
from typing import Any

from msgspec import Struct

from games.engine.events import Choice, Step
from games.engine.expertise import Judge, Weights
from games.engine.rng import Rng
from games.engine.simulation import Series
from games.engine.worlds import expertise_of

SEED = 7001  # no series in the docs uses it
SLIP_ODDS = 30  # one choice in so many is random, to show what the bots' habits never do
TRUST = 0.6  # in later estimates over the next one: the lambda of temporal differences
RIDGE = 1e-3
PASSES = 8
SAMPLE = 5  # one row in so many is enough for the curvature, which is most of the work


class Record(Struct):
    """Seat 0's measures less any rival's, early then late, at each tick of the judge's clock."""

    rows: list[list[float]]
    score: float


def watch(series: Series, number: int, judge: Judge) -> tuple[list[str], Record]:
    engine, setup = series.engine, series.setup(number)
    cards = engine.compile(setup)
    state, rng = engine.start(setup, cards), Rng.seeded(setup.seed, 1)
    state.hush, rows, names, clock = Step("", None, ""), [], [], 0

    def decide(choice: Choice) -> Any:
        if rng.below(SLIP_ODDS):
            return engine.bot(engine.observe(state, choice.seat), cards, choice, rng)
        return rng.pick(choice.options)

    while state.result is None:
        if getattr(state, judge.clock) > clock:
            clock, late = getattr(state, judge.clock), judge.lateness(state)
            mine, *others = (judge.measures(state, cards, seat) for seat in range(setup.seats))
            names = list(mine)
            gaps = [mine[name] - sum(theirs[name] for theirs in others) for name in names]
            rows.append([gap * share for share in (1 - late, late) for gap in gaps])
        flow, reply = engine.flow(state, cards), None
        try:
            while True:
                event, reply = flow.send(reply), None
                if isinstance(event, Choice):
                    reply = decide(event)
                elif not isinstance(event, Step):
                    reply = [decide(choice) for choice in event.choices]
        except StopIteration:
            pass
    winners = state.result.winners
    return names, Record(rows, 0 in winners)


def fit(records: list[Record]) -> list[float]:
    """Logistic regression by Newton's method, towards a blend of later estimates and the result."""
    rows = [row for record in records for row in record.rows]
    columns = list(zip(*rows, strict=True))
    weights, curvature = [0.0] * len(columns), []
    for number in range(PASSES):
        chances = [1 / (1 + exp(-sum(map(mul, weights, row)))) for row in rows]
        misses = _misses(records, chances, TRUST if number > 1 else 1)
        if number < 4:  # it hardly changes after that
            curvature = _curvature(columns, [chance * (1 - chance) for chance in chances])
        slope = [sum(map(mul, column, misses)) for column in columns]
        weights = [w + step for w, step in zip(weights, _solve(curvature, slope), strict=True)]
    return weights


def _misses(records: list[Record], chances: list[float], trust: float) -> list[float]:
    misses, backwards = [], reversed(chances)
    for record in reversed(records):
        target = record.score
        for _ in record.rows:
            chance = next(backwards)
            misses.append(target - chance)
            target = trust * target + (1 - trust) * chance
    return misses[::-1]


def _curvature(columns: list[Any], doubts: list[float]) -> list[list[float]]:
    matrix = [[0.0] * len(columns) for _ in columns]
    columns = [column[::SAMPLE] for column in columns]
    doubts = [SAMPLE * doubt for doubt in doubts[::SAMPLE]]
    for i, column in enumerate(columns):
        weighted = list(map(mul, column, doubts))
        for j in range(i + 1):
            matrix[i][j] = matrix[j][i] = sum(map(mul, weighted, columns[j]))
        matrix[i][i] += RIDGE * matrix[i][i] + 1
    return matrix


def _solve(matrix: list[list[float]], wanted: list[float]) -> list[float]:
    """Gauss-Jordan. The matrix is positive definite, so no rows need swapping."""
    rows = [[*row, value] for row, value in zip(matrix, wanted, strict=True)]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def calibrate(game: str, games: int) -> tuple[Judge, Weights]:
    """From duels in the game's first mode or, if that is played alone, from each of its modes."""
    engine = Series(game, "", ()).engine
    judge, seats = expertise_of(engine).judge, engine.mode().seats[0]
    weights: Weights = {}
    if judge is None:
        raise SystemExit(f"{game} has no judge: its playouts run to the end.")
    for mode in engine.modes if seats == 1 else engine.modes[:1]:
        series = Series(game, mode.slug, ("bot",) * seats, SEED)
        watched = [watch(series, number, judge) for number in range(games)]
        names, fitted = watched[0][0], fit([record for _, record in watched])
        weights |= {name: (fitted[n], fitted[len(names) + n]) for n, name in enumerate(names)}
    return judge, weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=3000)
    given = parser.parse_args()
    judge, weights = calibrate(given.game, given.games)
    lines = [
        f"# Written by `python -m games.engine.calibrating {given.game} --games {given.games}`.",
        "# What one of each measure adds to the log-odds of winning: [early, late] in a game.",
        *(f"{name} = [{early:.4f}, {late:.4f}]" for name, (early, late) in weights.items()),
    ]
    judge.file.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
