"""The quick bot: it takes the option that `Judge` values most, on a table without secrets."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from msgspec.structs import replace

from games.altered.engine.choosing import DONE
from games.altered.engine.costs import printed_cost
from games.altered.engine.guide import Guide, guide_of
from games.altered.engine.outlook import spare_mana
from games.altered.engine.parting import parting
from games.altered.engine.planning import Planner
from games.altered.engine.play_worth import arrival_of, into, playing
from games.altered.engine.queries import amount
from games.altered.engine.state import NOWHERE, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.turns import side_for, take_turn
from games.altered.engine.weights import FITTED
from games.altered.engine.worth import Judge
from games.altered.vocabulary import Effect
from games.engine.events import Choice, Option
from games.engine.rng import Rng

ENOUGH_ORBS = round(FITTED.enough_orbs)
_AIMED = ("card", "mode", "may")
_GOOD_ROLL = 4
_RATHER_NOT = 0.001  # what declining is worth, so that an offer must gain something


def decide(table: Table, choice: Choice, rng: Rng, guide: Guide | None = None) -> Option:
    options, seat, kind = choice.options, choice.seat, choice.kind
    if len(options) == 1 or kind not in _JUDGED:
        return options[0]  # the highest die, the first Reaction, "yes" to a gift
    guide = guide or guide_of(table.library, table.players[seat])
    if kind == "turn":
        return take_turn(table, seat, guide, options)
    args: Any = choice.args
    worths: Sequence[float]
    if kind == "side":
        card = args[1]  # it is asked only when both Expeditions will do
        if (side := side_for(table, seat, guide, card)) != NOWHERE:
            return options[side]
        player = table.players[seat]
        spare = spare_mana(table, player, player.ready - printed_cost(table, card), card)
        worths = into(Judge(table, seat, guide, spare), card)
    elif kind in ("orb", "drop"):
        worths = parting(table, seat, guide, options)
    elif kind == "card" and _picks_several(args[1].effect):
        return _one_of_several(_aiming(table, seat, guide), args, options)
    else:
        judge = _aiming(table, seat, guide) if kind in _AIMED else Judge(table, seat, guide)
        value = _VALUES[kind]
        worths = [value(judge, args, option) for option in options]
    best = max(worths)
    if worths.count(best) == 1:
        return options[worths.index(best)]
    return rng.pick([each for each, worth in zip(options, worths, strict=True) if worth == best])


def _aiming(table: Table, seat: int, guide: Guide) -> Judge:
    """Once the opponent can't answer, a target is chosen with its other cards in mind."""
    player, rival = table.players[seat], table.players[1 - seat]
    spare = spare_mana(table, player, player.ready)
    is_planning = spare and (rival.passed or not rival.ready) and table.state.phase == "Afternoon"
    return (Planner if is_planning else Judge)(table, seat, guide, spare)


def _picks_several(effect: Effect) -> bool:
    return effect.cards.count > 1 and effect.do != "target" and not effect.then


def _one_of_several(judge: Judge, args: Any, options: Sequence[Option]) -> Option:
    """The next of the cards that do most together."""
    effect, picked, cause = args[1].effect, args[2], args[3]
    n, offered = amount(judge.table, cause, effect.n), [each for each in options if each != DONE]
    worth, best = judge.best_pick(cause, effect, n, [each[1] for each in offered], picked)
    if options[-1] == DONE and worth <= judge.on_cards(effect, picked, n) + _RATHER_NOT:
        return options[-1]
    return next((each for each in offered if each[1] in best), options[0])


def _sequel(judge: Judge, cause: Cause, effect: Effect) -> float:
    return judge.effects(cause, judge.guide.sequel(cause.last.kind, effect))


def _declining(judge: Judge, cause: Cause, effect: Effect) -> float:
    return _RATHER_NOT + (judge.effects(copy(cause), effect.otherwise) if effect.otherwise else 0.0)


def _card(judge: Judge, args: Any, option: Option) -> float:
    effect, picked, cause = args[1].effect, args[2], args[3]
    if option[0] == "done":
        return _RATHER_NOT if picked else _declining(judge, cause, effect)
    _, card, toll = option
    worth: float = -judge.mana_price * toll if toll else 0.0
    if effect.do == "target":
        sequel = judge.guide.sequel(cause.last.kind, effect)
        return worth + judge.targeting(copy(cause), sequel, card)
    worth += judge.on_card(effect, card, amount(judge.table, cause, effect.n))
    if effect.then and not picked:
        worth += judge.effects(replace(cause, it=(card,), places=()), effect.then)
    return worth


def _extra(judge: Judge, args: Any, option: Option) -> float:
    """A card that an effect lets it play."""
    if option[0] == "done":
        return _RATHER_NOT
    card: Card = option[1]
    loss = 0.0 if card.zone == "limbo" else arrival_of(judge, card).loss
    return playing(judge, option) - judge.future * loss


def _may(judge: Judge, args: Any, option: Option) -> float:
    effect, cause = args[1].effect, args[2]
    if option[0] == "no":
        return _declining(judge, cause, effect)
    return judge.doing(copy(cause), effect) or 0.0


def _mode(judge: Judge, args: Any, option: Option) -> float:
    if option[0] == "done":
        return _RATHER_NOT
    return judge.effects(copy(args[2]), (args[1].effect.parts[option[1]],))


def _place(judge: Judge, args: Any, option: Option) -> float:
    if option[0] == "done":
        return _RATHER_NOT
    effect, cause, place = args[1].effect, args[2], option[1]
    n = amount(judge.table, cause, effect.n)
    if effect.do == "target":
        return _sequel(judge, replace(cause, it=(), places=(place,)), effect)
    if effect.place != "split":
        return judge.on_place(effect, place, n)
    # One token of several: it goes where some of those that are left would each gain most.
    there: int = args[3].count(place)
    left = n - len(args[3])
    worths = [judge.on_place(effect, place, there + more) for more in range(max(left, 1) + 1)]
    return max((worth - worths[0]) / more for more, worth in enumerate(worths) if more)


def _player(judge: Judge, args: Any, option: Option) -> float:
    effect, cause = args[1].effect, replace(args[2], player=option[1])
    if effect.do == "pick_player":
        return _sequel(judge, cause, effect)
    return judge.done_by(cause, effect, option[1] if effect.who == "target" else cause.seat)


def _number(judge: Judge, args: Any, option: Option) -> float:
    """How much mana to pay as X, or how many counters to take off a card."""
    effect, n = args[1].effect, option[1]
    worth = -judge.mana_price * n if effect.do == "pay_x" else judge.on_card(effect, args[3], n)
    return float(worth + _sequel(judge, replace(args[2], result=n), effect))


def _unseen(judge: Judge, args: Any, option: Option) -> float:
    seat = judge.seat
    return 0.0 if option[0] == "done" else judge.holding(Card(0, option[1], seat, seat, "hand"))


def _ability(judge: Judge, args: Any, option: Option) -> float:
    if option[0] == "done":
        return _RATHER_NOT
    cause = copy(args[0][option[1]])
    return judge.effects(cause, cause.effects)


def _raise(judge: Judge, args: Any, option: Option) -> float:
    """It spends just enough to make a good roll, or else nothing."""
    spent: int = option[1]
    return float(args[1] + spent >= _GOOD_ROLL) - 0.1 * spent


def _bargain(judge: Judge, args: Any, option: Option) -> float:
    """It pays in kind if the mana saved is worth more, but doesn't narrow what its card can do."""
    _, terms, lower, cost, cause = args
    if option[0] == "no":
        return 0.0
    if not terms.effect.parts:
        return -1.0
    player = judge.table.players[judge.seat]
    is_of_use = spare_mana(judge.table, player, player.ready - lower, cause.card)
    saved: float = judge.guide.weights.mana * (cost - lower) if is_of_use else -_RATHER_NOT
    return saved + judge.effects(copy(cause), terms.effect.parts)


_VALUES: dict[str, Callable[[Judge, Any, Option], float]] = {
    "extra": _extra,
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
    "number": _number,
}
_JUDGED = frozenset({"turn", "side", "orb", "drop", *_VALUES})
