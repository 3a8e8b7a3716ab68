"""Choices and lists that every phase needs."""

from collections.abc import Sequence

from msgspec import Struct

from games.engine.events import Asking, Choice, Option, ask
from games.tbdtcg.engine.state import Cards, Unit
from games.words import listed

DONE: Option = ("done",)


class Listed(Struct, frozen=True, gc=False):
    """An arg that reads "A (4), B (2) and C (1)". Each item holds the args of `each`."""

    items: Sequence[tuple[object, ...]]
    each: str = "{0}"

    def __str__(self) -> str:
        return listed([self.each.format(*item) for item in self.items])


def named(cards: Cards, units: Sequence[Unit]) -> Listed:
    return Listed([(cards[unit.code].name,) for unit in units])


def with_strength(cards: Cards, units: Sequence[Unit]) -> Listed:
    return Listed([(cards[unit.code].name, unit.strength) for unit in units], "{0} ({1})")


def unit_options(units: Sequence[Unit]) -> list[Option]:
    return [("unit", unit.id) for unit in units]


def pick_unit(
    rule: str, seat: int, kind: str, prompt: str, units: Sequence[Unit], *args: object
) -> Asking[Unit]:
    option = yield from ask(Choice(rule, seat, kind, prompt, unit_options(units), args))
    return chosen(units, option)


def chosen(units: Sequence[Unit], option: Option) -> Unit:
    return next(unit for unit in units if unit.id == option[1])
