"""A bot that scores each option from the player's view, and takes the best."""

from collections.abc import Sequence
from operator import itemgetter

from games.engine.events import Choice, Option
from games.troopers.definitions import GROUPS, Definition, Effect
from games.troopers.dice import TIMELINE_FACES
from games.troopers.engine.actions import bearers
from games.troopers.engine.box import Kit
from games.troopers.engine.effects import targets
from games.troopers.engine.rows import bearer_of, opponent, present, squad, unit_by_id
from games.troopers.engine.state import Unit
from games.troopers.engine.values import cost, health_left, is_protected, odds, value
from games.troopers.engine.view import View
from games.troopers.engine.worth import Judge

TOKEN = 0.6  # what a Time Token is worth
# Plays that help a roll come before it, and moves wait until the dice have been seen.
_ORDER = {
    "deploy": 0,
    "use": 1,
    "special": 2,
    "attack": 3,
    "sneak": 3,
    "search": 4,
    "move": 5,
    "discard": 6,
}


def decide(view: View, kit: Kit, choice: Choice) -> Option:
    judge = Judge(view.table, kit, kit.mission.rules.round_limit - view.round)
    if choice.kind == "play":
        return _play(judge, choice.options)
    if choice.kind == "reroll":
        return ("reroll",) if _should_reroll(judge) else ("keep",)
    return max(choice.options, key=lambda option: _answer(judge, choice.kind, *option))


def _play(judge: Judge, options: Sequence[Option]) -> Option:
    """Each card's best use, if it is worth anything; then the one that should come first."""
    uses: dict[object, list[Option]] = {}
    for option in options:
        if option[0] == "cash":
            return option
        if option != ("end",):
            uses.setdefault(option[1], []).append(option)
    plan: Option = ("end",)
    rank = (len(_ORDER), 0.0)
    for group in sorted(uses.values(), key=_earliest):
        if _earliest(group) > rank[0]:
            break
        worth, option = max(((_worth(judge, *o), o) for o in group), key=itemgetter(0))
        if worth > 0 and (_ORDER[option[0]], -worth) < rank:
            plan, rank = option, (_ORDER[option[0]], -worth)
    return plan


def _earliest(options: Sequence[Option]) -> int:
    return min(_ORDER[option[0]] for option in options)


def _worth(judge: Judge, verb: str, subject: int | str) -> float:
    table, cards = judge.table, judge.kit.cards
    if isinstance(subject, str):
        card = cards[subject]
        return _deploying(judge, card) if verb == "deploy" else 0.01 * (not _keeps(judge, card))
    unit = unit_by_id(table, subject)
    match verb:
        case "attack":
            return judge.attack(unit)
        case "sneak":
            return judge.sneak(unit)
        case "search":
            return judge.search(unit)
        case "move":
            return judge.move(unit)
        case "use":
            card = cards[unit.code]
            waste = 0 if card.spent == "never" else 0.9
            return _effects(judge, card.action, bearer_of(table, unit)) - waste
    return _effects(judge, cards[unit.code].action, unit)


def _keeps(judge: Judge, card: Definition) -> bool:
    """It saves up for its best Trooper, and throws the rest away to draw more."""
    hand = [judge.kit.cards[code] for code in judge.table.hand]
    troopers = [each for each in hand if each.type == "trooper"]
    return bool(troopers) and card is max(troopers, key=judge.card)


def _deploying(judge: Judge, card: Definition) -> float:
    table, kit = judge.table, judge.kit
    if card.type == "trooper":
        return 10 + judge.card(card)
    saving = len(squad(table)) < 4 and any(kit.cards[c].type == "trooper" for c in table.hand)
    price = cost(table, kit, card.code).total * TOKEN * (2 if saving else 1)
    if card.type == "event":
        rolls = sum(_can_roll(judge, unit) for unit in squad(table))
        helps = any(change.stat == judge.main_stat and change.amount > 0 for change in card.lasting)
        return _effects(judge, card.played, None) + 1.1 * rolls * helps - price
    used = max(_effects(judge, card.action, unit) for unit in bearers(table, kit, card))
    lasts = any(change.stat in (judge.main_stat, "defence") for change in card.lasting)
    return used + lasts * 0.6 * min(4, judge.rounds_left + 1) - price


def _can_roll(judge: Judge, trooper: Unit) -> bool:
    if trooper.exhausted:
        return False
    return (judge.sneak(trooper) if judge.goal == "sneak" else judge.attack(trooper)) > 0


def _effects(judge: Judge, effects: Sequence[Effect], user: Unit | None) -> float:
    total = 0.0
    for effect in effects:
        if effect.target:
            units = targets(judge.table, effect, user)
            each = [_on(judge, effect.do, unit, effect.amount) for unit in units]
            total += sum(each) if effect.target in GROUPS else max(each, default=0)
        elif effect.do == "boost":
            others = [unit for unit in squad(judge.table) if unit is not user]
            total += 0.9 * any(_can_roll(judge, unit) for unit in others)
        elif effect.do in ("gain", "draw"):
            total += effect.amount * (TOKEN + 0.1)
        elif effect.do == "redeal":
            total += sum(map(judge.future, judge.table.timeline)) / len(TIMELINE_FACES) - 3
    return total


def _on(judge: Judge, verb: str, unit: Unit, amount: int = 1) -> float:
    """What it is worth that this happens to a character."""
    table, kit = judge.table, judge.kit
    left = health_left(kit, unit)
    match verb:
        case "heal":
            return min(amount, unit.damage) * (0.5 + 0.5 / left)
        case "damage" if unit.local:
            prize = 30 if unit.code == kit.mission.goal.local else 2
            return (0.3 if judge.goal == "sneak" else 1) * (amount + prize * (left <= amount))
        case "damage":
            exposed = unit not in table.deployed
            return -100 if left <= amount else -(1 + exposed) / (left - amount)
        case "exhaust":
            return judge.menace(unit)
        case "withdraw":
            return judge.danger(unit) * judge.loss - 1
        case "ready":
            searching = judge.goal == "search" and not present(table.locals)
            return judge.search(unit) if searching else max(judge.attack(unit), judge.sneak(unit))
    local = opponent(table, unit)
    if unit.exhausted or local is None or is_protected(table, kit, local) or judge.goal == "sneak":
        return 0
    return amount * 1.2 * (1 - float(odds(table, kit, unit, "attack", local).defeat))


def _answer(judge: Judge, kind: str, verb: str, subject: int | str) -> float:
    table, kit = judge.table, judge.kit
    if isinstance(subject, str):
        card = kit.cards[subject]
        if kind == "price":
            return (verb == "pay") == (table.tokens >= card.price + 3)
        if kind == "take":
            return judge.card(card) + 5 * (card.type == "trooper")
        return card.price if kind == "first" else -judge.card(card)
    unit = unit_by_id(table, subject)
    if kind == "place":
        return table.troopers.index(unit) + (verb == "right") + 1 if verb != "beside" else 0
    if kind == "attach":
        fighting = unit not in table.deployed
        return value(table, kit, unit, judge.main_stat).total + 2 * fighting - unit.exhausted
    return _on(judge, verb, unit)


def _should_reroll(judge: Judge) -> bool:
    futures = [judge.future(code) for code in judge.table.timeline]
    futures += [0] * (len(TIMELINE_FACES) - len(futures))
    saved = futures[judge.table.slot - 1] - sum(futures) / len(futures)
    return saved > judge.kit.mission.rules.reroll_cost * TOKEN * 1.5
