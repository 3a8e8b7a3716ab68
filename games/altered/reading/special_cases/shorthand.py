"""Parts that several special cases share."""

from typing import Any

from games.altered.reading.sense import Part
from games.altered.vocabulary import IT, ME, Amount, Condition, Effect, Select

Cases = dict[str, tuple[Part, ...]]

DRAW, RESUPPLY, ROLL = Effect("draw"), Effect("resupply"), Effect("roll")
SABOTAGE = Effect("sabotage")
CHARACTER, PERMANENT = ("character",), ("permanent",)
YOUR_RESERVE = Select(zones=("reserve",), whose="you")
YOUR_PERMANENTS = Select(whose="you", kinds=PERMANENT)
TARGET_CHARACTER = Select("target", kinds=CHARACTER)
MAKE_IT_FLEETING = Effect("gain", IT, what="fleeting")


def boost(n: Amount = 1, cards: Select = ME) -> Effect:
    return Effect("gain", cards, n, "boost")


def create(token: str, **fields: Any) -> Effect:
    return Effect("create", what=token, **fields)


def if_(test: Condition, *then: Effect, otherwise: tuple[Effect, ...] = ()) -> Effect:
    return Effect("if", test=test, then=then, otherwise=otherwise)


def on_a(low: int, high: int | None, *then: Effect) -> Effect:
    return if_(Condition("result", at_least=low, at_most=high), *then)


def exhaust_me_to(*then: Effect) -> Effect:
    return Effect("exhaust", may=True, then=then)
