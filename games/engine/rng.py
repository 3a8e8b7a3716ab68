"""A seeded generator that is plain data, so a seed gives the same game on every Python."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")
_MASK = (1 << 64) - 1
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's 64-bit LCG


class Rng(Struct):
    state: int
    loaded: list[int] = []  # a scenario's scripted die rolls, used first

    @classmethod
    def seeded(cls, *seeds: int) -> "Rng":
        """Mixes with SplitMix64, so that neighbouring seeds give unrelated games."""
        state = 0
        for seed in seeds:
            state = (state + seed + 0x9E3779B97F4A7C15) & _MASK
            state = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
            state = ((state ^ (state >> 27)) * 0x94D049BB133111EB) & _MASK
            state ^= state >> 31
        return cls(state)

    def below(self, limit: int) -> int:
        self.state = state = (self.state * _MULTIPLIER + _INCREMENT) & _MASK
        return (state * limit) >> 64

    def roll(self, sides: int) -> int:
        """A die's face, from 1."""
        return self.loaded.pop(0) if self.loaded else self.below(sides) + 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        state = self.state
        for last in range(len(items) - 1, 0, -1):
            state = (state * _MULTIPLIER + _INCREMENT) & _MASK
            other = (state * (last + 1)) >> 64
            items[last], items[other] = items[other], items[last]
        self.state = state
