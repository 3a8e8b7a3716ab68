"""The bot's turn: a quick action that pays, or the next card of its plan, or a pass."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.altered.engine.costs import price, printed_cost, way_cost
from games.altered.engine.guide import Guide
from games.altered.engine.planning import (
    WORTHWHILE,
    Move,
    Planner,
    best_plan,
    moves_of,
    room_in_reserve,
)
from games.altered.engine.play_worth import arrival_of, playing
from games.altered.engine.playing import action_of, turn_options
from games.altered.engine.queries import amount, covers
from games.altered.engine.state import NOWHERE, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.worth import Judge
from games.engine.events import Option

_USES_A_DAY = 3  # so that a free action can't go on for ever
_EAGERNESS = 0.1  # for each mana that an action uses, as a card has its own


def take_turn(table: Table, seat: int, guide: Guide, options: Sequence[Option]) -> Option:
    """The last of the options is to pass."""
    judge, moves, timed = _survey(table, seat, guide, options)
    if "free" in timed:
        return timed["free"][0]
    plan = best_plan(judge, moves, table.players[seat].ready) if moves else []
    if timed and (action := _action(judge, timed, plan)):
        return action
    if not plan:
        return options[-1]
    first = plan[0]
    if first.side != NOWHERE:
        guide.meant = first.option[1], _moment(table, seat), first.side
    return first.option


def side_for(table: Table, seat: int, guide: Guide, card: Card) -> int:
    """Where the best plan puts a card. NOWHERE if it doesn't say."""
    meant, moment, side = guide.meant
    if meant is card and moment == _moment(table, seat):
        return side  # the same answer as below, without planning twice
    judge, moves, _ = _survey(table, seat, guide, turn_options(table, seat))
    for move in best_plan(judge, moves, table.players[seat].ready):
        if move.option[1] is card:
            return move.side
    return NOWHERE


def _moment(table: Table, seat: int) -> tuple[int, ...]:
    """It changes with each turn and each quick action."""
    state = table.state
    return state.turn, len(table.players[seat].discard), sum(state.uses.values())


def _survey(
    table: Table, seat: int, guide: Guide, options: Sequence[Option]
) -> tuple[Judge, list[Move], dict[str, list[Option]]]:
    """The moves that cost mana or a card, and the other quick actions by their timing."""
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
    moves = moves_of(judge, plays) if plays else []
    timed: dict[str, list[Option]] = {}
    for option in actions:
        _, card, number = option
        if card.zone != "reserve" and table.uses(card, number) >= _USES_A_DAY:
            continue
        timing = guide.cards[card.kind].timing[number]
        if timing != "early":
            timed.setdefault(timing, []).append(option)
        elif (worth := _acting(judge, option)) > WORTHWHILE:
            if mana := _mana_for(table, option):
                mana = min(mana, ready)
                way = worth + judge.mana_price * mana, 0, 0, 0, NOWHERE
                moves.append(Move(option, mana, (way,), eagerness=_EAGERNESS * mana))
            else:
                timed.setdefault("free", []).append(option)
    return judge, moves, timed


def _mana_for(table: Table, option: Option) -> int:
    _, card, number = option
    cause, costs = Cause(card, card.seat, card), action_of(table, card, number).costs
    return sum(amount(table, cause, each.n) for each in costs if each.do in ("pay", "pay_x"))


def _action(judge: Judge, timed: dict[str, list[Option]], plan: list[Move]) -> Option | None:
    """A quick action that goes before the plan's first move, or before passing."""
    for option in timed.get("wait", ()) if plan and judge.threat else ():
        if not _is_in(plan, option[1]) and judge.guide.weights.tempo > _price_of(judge, option):
            return option
    for option in timed.get("promise", ()):
        if not _is_in(plan, option[1]) and _promising(judge, option, plan) > WORTHWHILE:
            return option
    late, table, seat = timed.get("late", ()), judge.table, judge.seat
    if judge.has_trick and not plan:
        judge = Judge(table, seat, judge.guide, judge.spare, spends_trick=True)
    elif judge.has_trick and not judge.threat:  # the cards can then make up for a bad roll
        judge = Planner(table, seat, judge.guide, table.players[seat].ready, spends_trick=True)
        late = [option for option in late if option[1].zone == "hero"]
    elif plan:
        return None
    best, most = None, WORTHWHILE
    for option in late:
        if (worth := _acting(judge, option)) > most:
            best, most = option, worth
    return best


def _is_in(plan: list[Move], card: Card) -> bool:
    return card in [move.option[1] for move in plan]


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


def _promising(judge: Judge, option: Option, plan: list[Move]) -> float:
    """A bonus for the next card is worth something only if that card follows."""
    first = plan[0] if plan else None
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
