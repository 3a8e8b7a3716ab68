"""Self-play by simultaneous perturbation: all the weights are nudged at once, both ways.

The two bots that result play the same deal from both seats, which cancels most of the luck, and
the weights move towards the one that did better. They move by ratios, so none changes its sign.
"""

from collections.abc import Iterator, Sequence
from math import exp, log
from random import Random

from msgspec.structs import astuple

from games.altered.engine.weights import Weights
from games.altered.fitting.duels import ENGINE, duel, score, weighted
from games.cards import DeckList

FIRST_SEED = 1 << 40  # measurements use the seeds below it
_NUDGE = 0.3
_DEALS = 2  # for each nudge, as working out a bot's values takes about as long as a game
_STEP_WORTH = 0.12  # the margin in steps tells more than the win alone
_REPORT_EVERY = 250


def fit(
    start: Weights, pools: Sequence[Sequence[DeckList]], nudges: int, rate: float, seed: int
) -> Iterator[tuple[int, Weights]]:
    """Gives the games played and the weights so far. The pools of decks take turns."""
    dice, point = Random(seed), [log(each) for each in astuple(start)]
    mean = point
    for number in range(1, nudges + 1):
        nudge = [dice.choice((-_NUDGE, _NUDGE)) for _ in point]
        up, down = (
            Weights(*(exp(x + sign * dx) for x, dx in zip(point, nudge, strict=True)))
            for sign in (1, -1)
        )
        lead = _lead(up, down, dice.sample(pools[number % len(pools)], 2), dice)
        point = [x + rate * lead * dx for x, dx in zip(point, nudge, strict=True)]
        share = 4 / (number + 3)  # a mean that favours the later points is steadier than the last
        mean = [m + share * (x - m) for m, x in zip(mean, point, strict=True)]
        if number % _REPORT_EVERY == 0 or number == nudges:
            yield number * _DEALS * 2, Weights(*(float(f"{exp(x):.3g}") for x in mean))


def _lead(one: Weights, other: Weights, decks: Sequence[DeckList], dice: Random) -> float:
    """By how much the first does better, in wins a game."""
    setups = [
        ENGINE.mode().setup(FIRST_SEED + dice.getrandbits(40), 2, {}, decks) for _ in range(_DEALS)
    ]
    cards, ours, theirs = ENGINE.compile(setups[0]), weighted(one), weighted(other)
    lead = 0.0
    for setup in setups:
        for seat, bots in enumerate(((ours, theirs), (theirs, ours))):
            end = duel(setup, cards, bots)
            steps = end.distance(seat) - end.distance(1 - seat)
            lead += score(end, seat) - 0.5 + _STEP_WORTH * steps
    return lead / (2 * _DEALS)
