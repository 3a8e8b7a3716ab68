"""Choices and lists that every phase needs."""

from collections.abc import Sequence

from games.engine.asking import pick_one
from games.engine.events import Asking, Option
from games.engine.speech import Listed as Listed
from games.tbdtcg.engine.state import Cards, Unit

DONE: Option = ("done",)


def named(cards: Cards, units: Sequence[Unit]) -> Listed:
    return Listed([(cards[unit.code].name,) for unit in units])


def with_strength(cards: Cards, units: Sequence[Unit]) -> Listed:
    return Listed([(cards[unit.code].name, unit.strength) for unit in units], "{0} ({1})")


def unit_options(units: Sequence[Unit]) -> list[Option]:
    return [("unit", unit.id) for unit in units]


def pick_unit(
    rule: str, seat: int, kind: str, prompt: str, units: Sequence[Unit], *args: object
) -> Asking[Unit]:
    return pick_one(rule, seat, kind, prompt, {("unit", unit.id): unit for unit in units}, *args)


def chosen(units: Sequence[Unit], option: Option) -> Unit:
    return next(unit for unit in units if unit.id == option[1])
