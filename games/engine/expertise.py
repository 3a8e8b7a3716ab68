"""What a game gives the expert: how to deal what a seat can't see, and how to judge a table."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import exp
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from games.data import read_toml
from games.engine.events import Choice
from games.engine.rng import Rng

Code = TypeVar("Code", str, int)
Weights = dict[str, tuple[float, float]]  # by measure: as a game begins, and as it ends


class Judge(Struct, frozen=True, dict=True):
    """Scores a table between turns, so that a playout needn't reach the end of the game."""

    # Takes the state, the cards and a seat. Gives nothing for a seat that is out.
    measures: Callable[[Any, Any, int], dict[str, float]]
    lateness: Callable[[Any], float]  # from 0 to 1
    file: Path  # written by `games.engine.calibrating`
    horizon: int = 1  # how often the `clock` must tick before a playout stops
    clock: str = "turn"  # or "round"
    # Takes the cards. Gives each seat's team, or nothing in a mode that it can't judge.
    teams: Callable[[Any], Sequence[int]] | None = None

    @cached_property
    def weights(self) -> Weights:
        return read_toml(self.file, Weights)

    def chances(self, state: Any, cards: Any, seats: int) -> list[float]:
        """Each seat's chance of being the one to win."""
        late, weights, scores = self.lateness(state), self.weights, {}
        for seat in range(seats):
            if measures := self.measures(state, cards, seat):
                scores[seat] = sum(
                    value * (weights[name][0] * (1 - late) + weights[name][1] * late)
                    for name, value in measures.items()
                )
        if seats == 1:
            scores[1], seats = 0, 2  # the game itself, which a solo player's score is set against
        top = max(scores.values())
        odds = [exp(scores[seat] - top) if seat in scores else 0.0 for seat in range(seats)]
        return [each / sum(odds) for each in odds]


class Expertise(Struct, frozen=True):
    # Takes a state that is paused at a choice, the cards, the open choices with the thinker's
    # first, and dice. It deals every secret afresh, in place, as the paused flow holds the lists.
    # What it deals must depend only on the dice and on what the thinker knows.
    redeal: Callable[[Any, Any, Sequence[Choice], Rng], None]
    playouts: int  # the most for one choice
    judge: Judge | None = None  # without one, playouts run to the end
    trifle: float = 0.001  # a gain in the chance of winning too small to overrule the quick bot
    routine: tuple[str, ...] = ()  # kinds of choice that are left to the quick bot
    review_playouts: int = 0  # if fewer than `playouts`: a review races every choice of a game


def deal_among(piles: Sequence[list[Code]], rng: Rng) -> None:
    """Deals these piles' cards among them afresh. Sorting first forgets where each one was."""
    pool = sorted(code for pile in piles for code in pile)
    rng.shuffle(pool)
    for pile in piles:
        size = len(pile)
        pile[:], pool = pool[:size], pool[size:]
