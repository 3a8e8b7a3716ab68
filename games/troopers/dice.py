"""The dice, and the exact odds of an attack or a Stealth action."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from games.troopers.missions import mission_book

TIMELINE_FACES = (1, 2, 3)


class Odds(Struct, frozen=True):
    results: tuple[tuple[int, Fraction], ...]  # each amount of damage and its chance, from 0 up
    success: Fraction  # of at least 1 damage
    defeat: Fraction  # of at least the target's remaining health
    average: Fraction


def era_faces(die: str = "aqua") -> tuple[str, ...]:
    return mission_book().dice[die].faces


def modifier(face: str) -> int | None:
    """What a face adds. None for the X, which fails outright."""
    return None if face == "X" else 0 if face == "blank" else int(face)


def outcome(value: int, against: int, face: str) -> int:
    """The damage, or the Stealth result, when this face is rolled."""
    change = modifier(face)
    return 0 if change is None else max(0, value + change - against)


def attack_odds(attack: int, defence: int, health: int = 1, faces: Sequence[str] = ()) -> Odds:
    """The odds of one roll, by default of the Aqua die. Stealth values work the same way."""
    return _odds(attack, defence, health, tuple(faces) or era_faces())


@lru_cache(maxsize=1024)
def _odds(attack: int, defence: int, health: int, faces: tuple[str, ...]) -> Odds:
    rolls = [outcome(attack, defence, face) for face in faces]
    sides = len(rolls)
    return Odds(
        results=tuple((damage, Fraction(n, sides)) for damage, n in sorted(Counter(rolls).items())),
        success=Fraction(sum(damage > 0 for damage in rolls), sides),
        defeat=Fraction(sum(damage >= max(1, health) for damage in rolls), sides),
        average=Fraction(sum(rolls), sides),
    )
