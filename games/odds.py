"""The exact odds of drawing cards."""

from math import comb


def chance(size: int, copies: int, seen: int, at_least: int = 1) -> float:
    """The chance that `seen` cards from a deck of `size` hold `at_least` of these `copies`."""
    seen = min(seen, size)
    ways = sum(comb(copies, n) * comb(size - copies, seen - n) for n in range(at_least, seen + 1))
    return ways / comb(size, seen)
