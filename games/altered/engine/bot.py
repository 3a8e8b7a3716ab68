"""The bot: it takes the option that `Judge` values most, on a table without secrets."""

from collections.abc import Callable
from copy import copy
from typing import Any

from msgspec.structs import replace

from games.altered.engine.costs import as_temple, price, printed_cost, scout_cost
from games.altered.engine.playing import action_of
from games.altered.engine.queries import covers
from games.altered.engine.state import Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.worth import MANA, Judge
from games.altered.vocabulary import Effect
from games.engine.events import Choice, Option
from games.engine.rng import Rng

ENOUGH_ORBS = 8
_GOOD_ROLL = 4
_BETTER_THAN_PASSING = 0.12
_SUPPORT_FIRST = 5  # a bonus for the next card is wasted unless it is taken before that card


def decide(table: Table, choice: Choice, rng: Rng) -> Option:
    options = choice.options
    if len(options) == 1:
        return options[0]
    if choice.kind not in _VALUES:
        return options[0]  # the highest die, the most counters, "yes" to a gift
    judge, value = Judge(table, choice.seat), _VALUES[choice.kind]
    return max(options, key=lambda option: value(judge, choice.args, option) + rng.below(100) / 1e5)


def _turn(judge: Judge, args: Any, option: Option) -> float:
    if option[0] == "act":
        return _quick_action(judge, option[1], option[2])
    if option[0] in ("pass", "done"):
        return _BETTER_THAN_PASSING
    card: Card = option[1]
    seat = judge.seat
    if option[0] == "scout":
        cause = Cause(card, seat, card)
        return _on_arrival(judge, cause, "hand") - MANA * (scout_cost(judge.table, card) or 0)
    if option[0] == "temple":
        card = as_temple(judge.table, card)
    kind = judge.table.kinds[card.kind]
    if kind.home == "expedition":
        worth = max(_into(judge, card, place) for place in (2 * seat, 2 * seat + 1))
        # A card from hand comes back in Reserve, and one left there may be lost at Clean-up.
        return worth + 0.06 * printed_cost(judge.table, card) + 0.08
    cause = Cause(card, seat, card)
    if kind.home == "landmarks":
        room = len(judge.table.players[seat].landmarks) < 2
        days_left = max(0, 8 - judge.table.state.round)
        return _on_arrival(judge, cause, card.zone) + (0.2 * days_left if room else -0.5)
    return judge.effects(cause, kind.spell) - 0.05 * kind.cost


def _into(judge: Judge, card: Card, place: int) -> float:
    there = replace(card, zone="expedition", place=place, seat=judge.seat)
    worth = judge.joining(card.kind, place, card.boosts)
    return worth + 0.5 * _on_arrival(judge, Cause(there, judge.seat, there), card.zone)


def _on_arrival(judge: Judge, cause: Cause, origin: str) -> float:
    own = judge.table.kinds[cause.card.kind].own_reactions
    reactions = (*own.get("join", ()), *own.get(origin, ()))
    return sum(judge.effects(cause, reaction.effects) for _, reaction in reactions)


def _quick_action(judge: Judge, card: Card, number: int) -> float:
    table = judge.table
    quick, cause = action_of(table, card, number), Cause(card, card.seat, card)
    if not quick.support and table.uses(card, number) >= 3:
        return -1.0
    cost = -judge.effects(cause, quick.costs)
    if quick.support:
        crowded = len(table.players[card.seat].reserve) + len(table.players[card.seat].expedition)
        cost += 0.02 if crowded > 2 else judge.holding(card)
    first = quick.effects[0]
    if first.do in ("discount", "next") or first.on == "joins":
        return _SUPPORT_FIRST if cost < 0.15 and _would_follow(judge, cause, first) else -1.0
    if first.do == "after_you":
        return -1.0 if table.players[1 - card.seat].passed or cost > 0.1 else _SUPPORT_FIRST
    worth = judge.effects(cause, quick.effects) - cost
    free = all(each.do not in ("pay", "pay_x") for each in quick.costs)
    return worth + _SUPPORT_FIRST if free and worth > 0.1 else worth


def _would_follow(judge: Judge, cause: Cause, promise: Effect) -> bool:
    """Whether the card that the bot would then play is one that the promise is for."""
    table, seat = judge.table, judge.seat
    player = table.players[seat]
    best, follows = _BETTER_THAN_PASSING, False
    for card in (*player.hand, *player.reserve):
        fitting = covers(table, cause, promise.cards, card)
        discount = promise.n if fitting and promise.do == "discount" else 0
        cost = price(
            table,
            seat,
            card,
            printed_cost(table, card),
            discount if isinstance(discount, int) else 0,
        )
        if card is not cause.card and not card.exhausted and cost <= player.ready:
            worth = _turn(judge, (), ("play", card))
            if worth > best:
                best, follows = worth, fitting
    return follows


def _orb(judge: Judge, args: Any, option: Option) -> float:
    if option[0] == "done":
        player = judge.table.players[judge.seat]
        return 1.0 if len(player.mana) >= ENOUGH_ORBS + max(0, len(player.hand) - 4) else -1.0
    return -judge.holding(option[1])


def _card(judge: Judge, args: Any, option: Option) -> float:
    effect = args[1].effect
    if option[0] == "done":
        return -0.3 if effect.then and effect.do != "gain" else 0.0
    n = effect.n if isinstance(effect.n, int) else 3
    return float(judge.on_card(effect, option[1], n) - MANA * option[2])


def _may(judge: Judge, args: Any, option: Option) -> float:
    if option[0] == "no":
        return 0.0
    return judge.effect(args[2], replace(args[1].effect, may=False, who="you"))


def _mode(judge: Judge, args: Any, option: Option) -> float:
    return 0.0 if option[0] == "done" else judge.effect(args[2], args[1].effect.parts[option[1]])


def _place(judge: Judge, args: Any, option: Option) -> float:
    return 0.0 if option[0] == "done" else judge.on_place(args[1].effect, option[1])


def _unseen(judge: Judge, args: Any, option: Option) -> float:
    seat = judge.seat
    return 0.0 if option[0] == "done" else judge.holding(Card(0, option[1], seat, seat, "hand"))


def _ability(judge: Judge, args: Any, option: Option) -> float:
    if option[0] == "done":
        return 0.0
    cause = copy(args[0][option[1]])
    return judge.effects(cause, cause.effects)


def _raise(judge: Judge, args: Any, option: Option) -> float:
    """It spends just enough to make a good roll, or else nothing."""
    spent: int = option[1]
    return float(args[1] + spent >= _GOOD_ROLL) - 0.1 * spent


def _bargain(judge: Judge, args: Any, option: Option) -> float:
    """It pays in kind to save mana, but doesn't narrow what its card can do."""
    return float((option[0] == "yes") == bool(args[1].effect.parts))


def _player(judge: Judge, args: Any, option: Option) -> float:
    effect = args[1].effect
    if effect.do == "pick_player":  # whatever follows is most often a boon
        return float(option[1] == judge.seat)
    harmful = effect.do in ("sacrifice", "send", "switch") or effect.what in ("fleeting", "asleep")
    return float((option[1] == judge.seat) != harmful)


_VALUES: dict[str, Callable[[Judge, Any, Option], float]] = {
    "turn": _turn,
    "extra": _turn,
    "side": lambda judge, args, option: _into(judge, args[1], option[1]),
    "orb": _orb,
    "drop": lambda judge, args, option: -judge.holding(option[1]),
    "card": _card,
    "place": _place,
    "marker": lambda judge, args, option: judge.marking(option[1], option[3]),
    "unseen": _unseen,
    "ability": _ability,
    "raise": _raise,
    "bargain": _bargain,
    "may": _may,
    "mode": _mode,
    "player": _player,
}
