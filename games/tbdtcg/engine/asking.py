"""Choices and lists that every phase needs."""

from collections.abc import Sequence

from msgspec import Struct

from games.engine.events import Asking, Choice, Option
from games.tbdtcg.engine.state import Cards, Unit

DONE: Option = ("done",)


class Listed(Struct, frozen=True, gc=False):
    """An arg that reads "A (4), B (2) and C (1)". Each item holds the args of `each`."""

    items: Sequence[tuple[object, ...]]
    each: str = "{0}"

    def __str__(self) -> str:
        *others, last = [self.each.format(*item) for item in self.items]
        return f"{', '.join(others)} and {last}" if others else last


def named(cards: Cards, units: Sequence[Unit]) -> Listed:
    return Listed([(cards[unit.code].name,) for unit in units])


def with_strength(cards: Cards, units: Sequence[Unit]) -> Listed:
    return Listed([(cards[unit.code].name, unit.strength) for unit in units], "{0} ({1})")


def unit_options(units: Sequence[Unit]) -> list[Option]:
    return [("unit", unit.id) for unit in units]


def ask(choice: Choice) -> Asking[Option]:
    """Skips a choice with one option. Not for options that depend on a hand: a skip would tell."""
    if len(choice.options) == 1:
        return choice.options[0]
    option: Option = yield choice
    return option


def pick_unit(
    rule: str, seat: int, kind: str, prompt: str, units: Sequence[Unit], *args: object
) -> Asking[Unit]:
    option = yield from ask(Choice(rule, seat, kind, prompt, unit_options(units), args))
    return chosen(units, option)


def chosen(units: Sequence[Unit], option: Option) -> Unit:
    return next(unit for unit in units if unit.id == option[1])
