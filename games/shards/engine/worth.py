"""The bot's rough value of a card, where a Crystal early in the game is worth 1."""

from functools import lru_cache

from games.shards.definitions import MAX_MASTERY, UNLIMITED, Card, Effect, When

_PER_POINT = {"power": 0.8, "health": 0.3, "draw": 1.7, "drain": 1.0, "tougher": 0.4}
_FLAT = {
    "destroy": 2.5,
    "destiny": 3.0,
    "double_power": 6.0,
    "everyone_loses": 0.5,
    "extra_turn": 6.0,
    "guard": 2.0,
    "mastery_power": 6.0,
    "mastery_shield": 4.0,
    "recruit": 4.0,
    "repeat": 3.0,
    "standing_shield": 4.0,
    "toll": 0.8,
    "warp": 2.5,
}
_OTHER_EFFECT = 1.0
_CONDITION_ODDS = 0.4
_USES_OF_A_CHAMPION = 1.6


@lru_cache(maxsize=8192)
def worth(card: Card, mastery: int) -> float:
    """Of having the card in a deck at this Mastery."""
    exhaust = sum(_effect(each, mastery) for each in card.exhaust) - card.price * 0.9
    lasting = max(exhaust, 0) * odds(card.needs, mastery) * _USES_OF_A_CHAMPION
    once = sum(_effect(each, mastery) for each in card.play + card.always)
    return once + lasting + card.shield * 0.3 + card.health * 0.1


def _effect(effect: Effect, mastery: int) -> float:
    amount = effect.amount(mastery)
    likely = odds(effect.when, mastery)
    if effect.instead:
        return _points(effect.do, amount + (effect.instead - amount) * likely, mastery)
    return _points(effect.do, 100 if amount == UNLIMITED else amount, mastery) * likely


def _points(verb: str, amount: float, mastery: int) -> float:
    early = 1 - mastery / MAX_MASTERY
    if verb == "gems":
        return amount * (0.3 + 0.7 * early)
    if verb == "mastery":
        return amount * 2.0 if early else 0
    if verb == "banish":
        return amount * (0.5 + 1.8 * early)
    if verb in _PER_POINT:
        return amount * _PER_POINT[verb]
    return _FLAT.get(verb, _OTHER_EFFECT)


def odds(when: When | None, mastery: int) -> float:
    if when is None:
        return 1
    reached = 1 if mastery >= when.mastery else 0.3
    return reached if when == When(mastery=when.mastery) else reached * _CONDITION_ODDS
