"""The bot's turn: a quick action that pays, or the next card of its plan, or a pass."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.altered.engine.costs import price, printed_cost, way_cost
from games.altered.engine.guide import Guide
from games.altered.engine.planning import (
    WORTHWHILE,
    Move,
    best_plan,
    first_of,
    room_in_reserve,
    worthwhile,
)
from games.altered.engine.play_worth import arrival_of, playing
from games.altered.engine.playing import action_of
from games.altered.engine.queries import amount, covers
from games.altered.engine.table import Cause, Table
from games.altered.engine.worth import Judge
from games.engine.events import Option

_USES_A_DAY = 3  # so that a free action can't go on for ever


def take_turn(table: Table, seat: int, guide: Guide, options: Sequence[Option]) -> Option:
    """The last of the options is to pass."""
    player, kinds = table.players[seat], table.kinds
    ready, repriced = player.ready, player.lasting or table.library.has_cost_auras
    plays, actions = [], []
    cheapest = second = ready + 1
    for option in options[:-1]:
        if option[0] == "act":
            actions.append(option)
            continue
        card = option[1]
        kind = kinds[card.kind]
        if repriced or kind.has_cost_rules:  # a bargain may bring it within reach
            cost = min(ready, price(table, seat, *way_cost(table, *option)))
        else:
            cost = kind.cost if card.zone == "hand" else kind.reserve_cost
        plays.append((option, card, cost))
        if cost < second:
            cheapest, second = (cost, cheapest) if cost < cheapest else (cheapest, cost)
    judge = Judge(table, seat, guide, ready - second if cheapest + second <= ready else 0)
    moves = worthwhile(judge, plays) if plays else []
    if actions:
        return _with_actions(judge, moves, actions) or options[-1]
    return first_of(best_plan(moves, ready)).option if moves else options[-1]


def _with_actions(judge: Judge, moves: list[Move], actions: list[Option]) -> Option | None:
    table = judge.table
    timed: dict[str, list[Option]] = {}
    for option in actions:
        _, card, number = option
        if card.zone == "reserve" or table.uses(card, number) < _USES_A_DAY:
            timed.setdefault(judge.guide.cards[card.kind].timing[number], []).append(option)
    for option in timed.get("early", ()):
        costs = action_of(table, option[1], option[2]).costs
        cause = Cause(option[1], judge.seat, option[1])
        mana = sum(amount(table, cause, each.n) for each in costs if each.do in ("pay", "pay_x"))
        if (worth := _acting(judge, option)) > WORTHWHILE:
            if not mana:
                return option
            mana = min(mana, table.players[judge.seat].ready)
            worth += judge.mana_price * mana
            moves.append(Move(option, mana, worth, worth))
    plan = best_plan(moves, table.players[judge.seat].ready)
    first = first_of(plan) if plan else None
    planned = [move.option[1] for move in plan]
    for option in timed.get("wait", ()) if plan and judge.threat else ():
        if option[1] not in planned and judge.guide.weights.tempo > _price_of(judge, option):
            return option
    for option in timed.get("promise", ()):
        if option[1] not in planned and _promising(judge, option, plan, first) > WORTHWHILE:
            return option
    if first:
        return first.option
    late = [(_acting(judge, option), -n, option) for n, option in enumerate(timed.get("late", ()))]
    return max(late)[2] if late and max(late)[0] > WORTHWHILE else None


def _price_of(judge: Judge, option: Option) -> float:
    """What a quick action costs."""
    _, card, number = option
    action = action_of(judge.table, card, number)
    lost = -judge.effects(Cause(card, card.seat, card), action.costs) if action.costs else 0.0
    if action.support and room_in_reserve(judge.table, card.seat) >= 0:
        lost += judge.future * judge.holding(card)
    return lost


def _acting(judge: Judge, option: Option) -> float:
    _, card, number = option
    action = action_of(judge.table, card, number)
    cause = Cause(card, card.seat, card)
    if action.support:  # the card is discarded first
        cause.card = replace(card, zone="discard")
    if any(each.do in ("pay_x", "spend") for each in action.costs):
        judge.effects(cause, action.costs)  # which settles X
    gain = judge.effects(cause, action.effects)
    lost = _price_of(judge, option)
    return gain - lost if gain > 0 or lost < 0 else 0.0


def _promising(judge: Judge, option: Option, plan: Sequence[Move], first: Move | None) -> float:
    """A bonus for the next card is worth something only if that card follows."""
    table, seat, source = judge.table, judge.seat, option[1]
    promise, cause = action_of(table, source, option[2]).effects[0], Cause(source, seat, source)
    if first and (
        first.option[0] == "act" or not covers(table, cause, promise.cards, first.option[1])
    ):
        return 0.0
    if promise.do != "discount":
        return (
            judge.guide.values.effects(promise.parts) - _price_of(judge, option) if first else 0.0
        )
    player, planned = table.players[seat], [move.option[1] for move in plan]
    left, saved = player.ready - sum(move.cost for move in plan), amount(table, cause, promise.n)
    gains = [
        playing(judge, ("play", card)) - judge.future * arrival_of(judge, card).loss
        for card in (*player.hand, *player.reserve)
        if left < printed_cost(table, card) <= left + saved
        and not (card is source or card.exhausted or card in planned)
        and (first or covers(table, cause, promise.cards, card))
    ]
    return max(gains) - _price_of(judge, option) if gains else 0.0
