"""What the bot thinks things are worth, in points of Influence."""

from collections.abc import Sequence
from math import log

from games.tbdtcg.definitions import AGENTS, ALIGNED, Card, Effect
from games.tbdtcg.engine.effects import reach
from games.tbdtcg.engine.state import CAPITAL_PER_TURN, Cards, Unit
from games.tbdtcg.engine.view import View

DEFEAT = 1000.0
STABILITY = 0.6  # it soaks up damage, but never deals any


def clock_loss(left: int, loss: int) -> float:
    """Losing cards or Legitimacy hurts more the less there is."""
    return DEFEAT if loss >= left else 20 * log(left / (left - loss))


def text_value(card: Card) -> float:
    return 2.0 * bool(card.aura or card.start_of_turn or card.end_of_turn or card.ability)


def weight(unit: Unit) -> float:
    return STABILITY if unit.type == "institution" else 1.0


def unit_text_value(unit: Unit, cards: Cards) -> float:
    return sum(text_value(cards[code]) for code in unit.codes)


def harm(unit: Unit, damage: int, cards: Cards) -> float:
    """What it costs its owner when this unit takes this damage."""
    if unit.type == "leader":
        return clock_loss(unit.strength, damage)
    if damage < unit.strength:
        return damage * weight(unit)
    return unit.strength * weight(unit) + unit_text_value(unit, cards)


def unit_effect_value(verb: str, amount: int, unit: Unit, cards: Cards) -> float:
    if verb == "weaken":
        return harm(unit, amount, cards)
    if verb == "restore":
        return min(amount, unit.lost)
    return 1.0 + (0.3 * unit.strength if unit.type in AGENTS else 0.0)


def effects_value(view: View, cards: Cards, effects: Sequence[Effect]) -> float:
    return sum(_effect_value(view, cards, effect) for effect in effects)


def _effect_value(view: View, cards: Cards, effect: Effect) -> float:
    amount = effect.amount
    if effect.on:
        units = reach(view.sides, view.seat, effect, None)
        values = [unit_effect_value(effect.do, amount, unit, cards) for unit in units]
        return sum(values) if effect.every else max(values, default=0.0)
    match effect.do:
        case "take":
            return min(amount, view.pool)
        case "steal":
            return 1.5 * min(amount, max(side.reserve for side in view.rivals))
        case "burn":
            return 1.5 * (view.pool - amount < CAPITAL_PER_TURN <= view.pool)
        case "draw":
            # One more card must be left for the next Capital Draw.
            return 3.5 * amount - clock_loss(view.decks[view.seat] - 1, amount)
        case "decktrim":
            return max(clock_loss(view.decks[side.seat], amount) for side in view.rivals)
        case "recover":
            return 3.5 * any(cards[code].type in AGENTS for code in view.me.discard)
        case "repeal":
            return 3.0 * any(unit.aligned for side in view.rivals for unit in side.units)
        case "cancel":
            return 2.0 + 1.5 * cards[view.stack[-1].code].cost if view.stack else 0.0
    return 0.0


def card_value(view: View, cards: Cards, card: Card) -> float:
    """The gain from playing this card now."""
    value = effects_value(view, cards, card.on_play) + text_value(card)
    if card.type in ALIGNED:
        return value + card.bonus * (STABILITY if card.type == "policy" else 1.0)
    if card.type == "institution":
        return value + card.strength * STABILITY
    return value + card.strength
