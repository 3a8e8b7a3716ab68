"""A bot that takes the option of the highest value, judging only from its seat's view."""

from games.engine.events import Choice, Option
from games.tbdtcg.engine import tactics
from games.tbdtcg.engine.asking import DONE
from games.tbdtcg.engine.state import Cards, Unit, units_by_id
from games.tbdtcg.engine.view import View
from games.tbdtcg.engine.worth import (
    card_value,
    effects_value,
    text_value,
    unit_effect_value,
    unit_text_value,
    weight,
)

PRICE = 0.6  # what the bot would give for 1 Capital


def decide(view: View, cards: Cards, choice: Choice) -> Option:
    if choice.kind in ("attack", "target", "defend"):
        return _engage(view, cards, choice)
    units = units_by_id(view.sides)
    return max(choice.options, key=lambda option: _score(view, cards, units, choice, option))


def _engage(view: View, cards: Cards, choice: Choice) -> Option:
    engagement, units = view.engagement, units_by_id(view.sides)
    assert engagement
    attackers = [units[number] for number in engagement.attackers]
    if choice.kind == "target":
        return tactics.best_target(view, cards, attackers)[1]
    if choice.kind == "attack":
        wanted = tactics.best_attack(view, cards, attackers)
    else:
        target = None if engagement.target is None else units[engagement.target]
        defenders = [units[number] for number in engagement.defenders]
        _, wanted = tactics.best_defence(view, cards, attackers, view.me, target, defenders)
    options = (("unit", unit.id) for unit in wanted)
    return next((option for option in options if option in choice.options), DONE)


def _score(
    view: View, cards: Cards, units: dict[int, Unit], choice: Choice, option: Option
) -> float:
    match option:
        case ("unit", int(number)):
            return _unit_score(view, cards, choice, units[number])
        case ("play", str(code)):
            card = cards[code]
            if choice.kind == "answer" and not card.only_answers:
                return -1.0
            return card_value(view, cards, card) - PRICE * card.cost
        case ("use", int(number)):
            ability = cards[units[number].code].ability
            assert ability
            return effects_value(view, cards, ability.effects) - PRICE * ability.cost - 0.1
        case ("card", str(code)):
            value = card_value(view, cards, cards[code]) - cards[code].cost
            return value if choice.kind == "recover" else -value
        case ("rearrange", row):
            return 0.1 if row == "agents" and _misplaced(view, cards) else -1.0
        case ("left" | "right", int(number)):
            # One place inwards, so that its old neighbour keeps the bonus.
            row = view.me.agents
            return float(len(row) > 1 and number == row[-2 if option[0] == "left" else 1].id)
        case ("zone", "leader"):
            return 1.0 if not view.me.agents else -1.0
        case ("seat", int(seat)):
            return view.sides[seat].reserve if choice.kind == "steal" else -view.decks[seat]
        case ("take", int(amount)):
            return amount
        case ("aligned", int(number)):
            found = (each for unit in units.values() for each in unit.aligned if each.id == number)
            card = cards[next(found).code]
            return card.bonus + text_value(card)
    return 0.0


def _unit_score(view: View, cards: Cards, choice: Choice, unit: Unit) -> float:
    match choice.kind, choice.args:
        case "absorb", (int(damage),):
            return -tactics.harm_per_point(unit, damage, cards)
        case "wear", _:
            # Spare the last point of a card with useful text, and wear out suppressed cards first.
            last = unit.strength - unit.pending == 1
            kept = unit_text_value(unit, cards) if last else 0
            return unit.suppressed + 0.5 * (unit.type == "pawn") - kept - 0.01 * unit.strength
        case "free", _:
            return unit.strength * weight(unit) - 1.5
        case "align", (_, str(code)):
            if unit.type == "leader":  # it outlasts any Agent
                return 100.0 if cards[code].start_of_turn else 0.0
            return unit.strength + 10 * (not unit.suppressed) + 5 * (unit.type != "pawn")
        case "move", _:
            return float(unit is _misplaced(view, cards))
        case verb, (_, int(amount)):
            return unit_effect_value(verb, amount, unit, cards)
    return 0.0


def _misplaced(view: View, cards: Cards) -> Unit | None:
    """A lone Agent that helps its neighbours, at an end of a Row with room for two of them."""
    row = view.me.agents
    helpers = [unit for unit in row if (aura := cards[unit.code].aura) and aura.to == "adjacent"]
    if len(row) > 2 and len(helpers) == 1 and helpers[0] in (row[0], row[-1]):
        return helpers[0]
    return None
