"""Self-play by simultaneous perturbation: all the weights are nudged at once, both ways.

Two decks play the same deals twice, with a seat's weights nudged one way and then the other,
which cancels most of the luck. The weights move the way in which that seat did better.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import exp, log
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from games.altered.engine.bot import decide
from games.altered.engine.weights import Leaning, Leanings, Weights
from games.altered.fitting.decks import faction_of
from games.altered.fitting.duels import ENGINE, Bot, duel, score, weighted
from games.cards import DeckList
from games.engine.simulation import cores

FIRST_SEED = 1 << 40  # measurements use the seeds below it
_DEALS = 6  # for each nudge, as working out a bot's values takes about as long as a game
GAMES_A_NUDGE = 2 * _DEALS
_BATCH = 16  # nudges of one point. It is fixed, so that any count of cores gives the same weights
_RATIO = 0.25  # a weight's nudge, on a log scale, so that none changes its sign
_SHIFTS = Leaning(hand=0.04, early=0.04, reserve=0.04, reluctance=0.06, eagerness=0.08, delay=0.5)
_STEP_WORTH = 0.15  # the margin in steps tells more than the win alone
_LEAST_SAY, _CONTENT, _NEEDY = 0.05, 0.6, 0.4  # a deck's say falls between these shares of wins
_MEMORY = 60  # nudges, over which a deck's share of wins is followed
_SLOWING = 0.7  # the share of the rate that is gone by the end
_FADING = 0.012  # so that a weight which gains nothing goes back to where it began
_REPORT_EVERY = 100  # batches

Point = list[float]  # the weights, each in units of its nudge


class _Trial(Struct, frozen=True):
    point: Point
    decks: Sequence[DeckList]
    nudges: Sequence[Sequence[int]]  # by seat. A seat without one plays as the quick bot does now
    seed: int


def fit(
    start: Weights,
    pools: Sequence[Sequence[DeckList]],
    nudges: int,
    rate: float,
    seed: int,
    faction: str = "",
) -> Iterator[tuple[int, Weights]]:
    """Gives the games played and the weights so far. The pools of decks take turns.

    With a `faction`, only its decks use these weights, and they mostly meet the decks that beat
    them. Otherwise all do, and a deck that often wins has less say. None is rewarded for losing.
    """
    dice, shares = Random(seed), {deck.name: 0.5 for pool in pools for deck in pool}
    point = mean = origin = _point(start)
    with ProcessPoolExecutor(cores()) as workers:
        for batch, first in enumerate(range(0, nudges, _BATCH), 1):
            numbers = range(first, min(first + _BATCH, nudges))
            trials = [_trial(point, pools[n % len(pools)], faction, shares, dice) for n in numbers]
            step = rate * (1 - _SLOWING * first / nudges)
            for trial, (lead, won) in zip(trials, workers.map(_play, trials), strict=True):
                for deck, share in zip(trial.decks, (won, 1 - won), strict=True):
                    shares[deck.name] += (share - shares[deck.name]) / _MEMORY
                for deck, nudge, gain in zip(
                    trial.decks, trial.nudges, (lead, -lead), strict=False
                ):
                    pull = step * gain * (1 if faction else _say(shares[deck.name]))
                    point = [x + pull * dx for x, dx in zip(point, nudge, strict=True)]
            point = _towards(point, origin, _FADING * step)
            mean = _towards(mean, point, 5 / (batch + 4))  # steadier than the last point
            if batch % _REPORT_EVERY == 0 or numbers.stop == nudges:
                yield numbers.stop * GAMES_A_NUDGE, _weights(mean)


def _towards(point: Point, other: Point, share: float) -> Point:
    return [x + share * (y - x) for x, y in zip(point, other, strict=True)]


def _say(share: float) -> float:
    return max(_LEAST_SAY, min(1.0, (_CONTENT - share) / (_CONTENT - _NEEDY)))


def _trial(
    point: Point, pool: Sequence[DeckList], faction: str, shares: dict[str, float], dice: Random
) -> _Trial:
    deck = dice.choice([each for each in pool if faction in ("", faction_of(each))])
    others = [each for each in pool if each is not deck]
    often = [max(_LEAST_SAY, shares[each.name] - 0.45) if faction else 1 for each in others]
    (rival,) = dice.choices(others, often)
    nudges = [dice.choices((-1, 0, 1), k=len(point)) for _ in range(1 if faction else 2)]
    return _Trial(point, (deck, rival), nudges, FIRST_SEED + dice.getrandbits(40))


def _play(trial: _Trial) -> tuple[float, float]:
    """How much better the first seat does with the nudges than against them, and its wins."""
    setups = [ENGINE.mode().setup(trial.seed + n, 2, {}, trial.decks) for n in range(_DEALS)]
    cards, lead, wins = ENGINE.compile(setups[0]), 0.0, 0.0
    for sign in (1, -1):
        bots: list[Bot] = [decide, decide]
        for seat, nudge in enumerate(trial.nudges):
            nudged = [x + sign * dx for x, dx in zip(trial.point, nudge, strict=True)]
            bots[seat] = weighted(_weights(nudged))
        for setup in setups:
            end = duel(setup, cards, (bots[0], bots[1]))
            wins += score(end, 0)
            lead += sign * (score(end, 0) + _STEP_WORTH * (end.distance(0) - end.distance(1)))
    return lead / GAMES_A_NUDGE, wins / GAMES_A_NUDGE


def _point(weights: Weights) -> Point:
    *numbers, leanings = astuple(weights)
    return [log(each) / _RATIO for each in numbers] + [
        value / shift
        for leaning in astuple(leanings)
        for value, shift in zip(astuple(leaning), astuple(_SHIFTS), strict=True)
    ]


def _weights(point: Point) -> Weights:
    rest = iter(point)
    numbers: list[Any] = [
        float(f"{exp(next(rest) * _RATIO):.3g}") for _ in Weights.__struct_fields__[:-1]
    ]
    leanings = [
        Leaning(*(round(next(rest) * shift, 3) + 0.0 for shift in astuple(_SHIFTS)))
        for _ in Leanings.__struct_fields__
    ]
    return replace(Weights(*numbers), leanings=Leanings(*leanings))
