"""The bot's turn: the cards that make the most of its mana, and which of them goes first."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.altered.engine.appraisal import Arrival
from games.altered.engine.costs import as_temple, price, printed_cost, promises, way_cost
from games.altered.engine.guide import Guide
from games.altered.engine.night import limits
from games.altered.engine.playing import action_of
from games.altered.engine.queries import amount, covers
from games.altered.engine.state import NOWHERE, OTHER, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.worth import Judge
from games.engine.base import quick_stores
from games.engine.events import Option

_WORTHWHILE = 0.005
_USES_A_DAY = 3  # so that a free action can't go on for ever
_MOST_WEIGHED = 8  # cards in one plan


@quick_stores
class _Move(Struct, gc=False):
    option: Option
    cost: int
    worth: float = 0.0


def take_turn(table: Table, seat: int, guide: Guide, options: Sequence[Option]) -> Option:
    """The last of the options is to pass."""
    player, kinds = table.players[seat], table.kinds
    repriced = player.lasting or table.library.has_cost_auras
    moves, actions = [], []
    for option in options[:-1]:
        card = option[1]
        kind = kinds[card.kind]
        if option[0] == "act":
            actions.append(option)
        elif repriced or kind.has_cost_rules:
            moves.append(_Move(option, price(table, seat, *way_cost(table, *option))))
        else:
            moves.append(_Move(option, kind.cost if card.zone == "hand" else kind.reserve_cost))
    spare = 0
    if len(moves) > 1:
        cheapest, second = sorted([move.cost for move in moves])[:2]
        spare = player.ready - second if cheapest + second <= player.ready else 0
    judge = Judge(table, seat, guide, spare)
    room, worthwhile = _room_in_reserve(table, seat) if moves else 0, []
    for move in moves:
        judge.owed = move.cost = min(move.cost, player.ready)  # a bargain may bring it down
        gain = playing(judge, move.option)
        move.worth = gain - _giving_up(judge, move.option, room)
        if gain > _WORTHWHILE and move.worth > 0:
            worthwhile.append(move)
    judge.owed = 0
    if actions:
        return _with_actions(judge, worthwhile, actions) or options[-1]
    return _first(judge, _plan(judge, worthwhile)).option if worthwhile else options[-1]


def playing(judge: Judge, option: Option) -> float:
    """What a card does when it is played, in the better Expedition."""
    way, card = option
    if way == "temple":
        card = as_temple(judge.table, card)
    appraisal, home = judge.guide.cards[card.kind], judge.table.kinds[card.kind].home
    arrival = appraisal.from_reserve if card.zone == "reserve" else appraisal.from_hand
    if way == "scout":
        return judge.future * arrival.later + _live(judge, card, arrival, "reserve", NOWHERE)
    worth = judge.future * arrival.later
    if appraisal.stays:
        worth += appraisal.daily * judge.days
    if home != "expedition":
        if home == "landmarks":
            worth -= _crowded_out(judge, appraisal.daily * judge.days)
        return worth + _live(judge, card, arrival, home, NOWHERE) if arrival.live else worth
    place = 2 * judge.seat
    today, other = _body(judge, card, arrival, place), _body(judge, card, arrival, place + 1)
    if other > today:
        today, place = other, place + 1
    return (
        worth + today + _live(judge, card, arrival, home, place) if arrival.live else worth + today
    )


def into(judge: Judge, card: Card, place: int) -> float:
    """What a card does today in this Expedition."""
    appraisal = judge.guide.cards[card.kind]
    arrival = appraisal.from_reserve if card.zone == "reserve" else appraisal.from_hand
    worth = _body(judge, card, arrival, place)
    return worth + _live(judge, card, arrival, "expedition", place) if arrival.is_placed else worth


def _body(judge: Judge, card: Card, arrival: Arrival, place: int) -> float:
    (forest, mountain, water), boosts = arrival.here, card.boosts
    worth = judge.gain(place, forest + boosts, mountain + boosts, water + boosts)
    if arrival.beside:
        worth += judge.gain(place ^ OTHER, *arrival.beside)
    if card.kind in judge.table.library.defenders and not judge.arena:
        before = judge.suppose(place, arrival.here)
        worth += judge.halting(place)
        judge.fronts = before
    return worth


def _live(judge: Judge, card: Card, arrival: Arrival, zone: str, place: int) -> float:
    """What a card's effects do, with the card where it is going."""
    there = Card(card.id, card.kind, card.owner, judge.seat, zone, place, card.boosts)
    there.fleeting = card.zone == "reserve"
    cause = Cause(there, judge.seat, there)
    if place == NOWHERE or not arrival.is_placed:
        return judge.effects(cause, arrival.live)
    before = judge.suppose(place, arrival.here)
    worth = judge.effects(cause, arrival.live)
    judge.fronts = before
    return worth


def _crowded_out(judge: Judge, newcomer: float) -> float:
    """What is lost at Night to the Landmark limit, if one more comes."""
    landmarks = judge.table.players[judge.seat].landmarks
    if not landmarks or len(landmarks) < (limit := limits(judge.table, judge.seat)[1]):
        return 0.0
    return sorted([newcomer, *map(judge.lasting, landmarks)], reverse=True)[limit]


def _room_in_reserve(table: Table, seat: int) -> int:
    """How many more cards could stay there tonight."""
    player, kinds = table.players[seat], table.kinds
    room = limits(table, seat)[0] - len(player.reserve)
    for card in player.expedition:
        if not (card.fleeting or card.anchored or card.asleep or kinds[card.kind].is_token):
            room -= 1
    return room


def _giving_up(judge: Judge, option: Option, room: int) -> float:
    """What is lost by not keeping a card for another Day."""
    card, weights = option[1], judge.guide.weights
    appraisal = judge.guide.cards[card.kind]
    if card.zone == "reserve":
        lost = appraisal.in_reserve if room >= 0 else 0.0
    elif appraisal.returns and room > 0:
        lost = appraisal.in_hand - appraisal.in_reserve
    else:
        lost = appraisal.in_hand
    lost = weights.thrift * lost if lost > 0 else 0.0
    if judge.table.kinds[card.kind].spell:
        lost += weights.spell_thrift
    return judge.future * lost


def _plan(judge: Judge, moves: list[_Move]) -> Sequence[_Move]:
    """The moves that are worth most together, within the mana."""
    if len(moves) == 1:
        return moves
    weights, ready = judge.guide.weights, judge.table.players[judge.seat].ready
    if len(moves) > _MOST_WEIGHED:
        moves = sorted(moves, key=lambda move: -move.worth)[:_MOST_WEIGHED]
    plans: list[tuple[float, int, tuple[_Move, ...]]] = [(0.0, ready, ())]
    best, most = (moves[0],), -1e9
    for move in moves:
        cost = move.cost
        worth = move.worth + weights.spend * cost - weights.overlap
        for total, left, taken in plans[:]:
            # A card that can be played in two ways has them side by side.
            if cost <= left and not (taken and taken[-1].option[1] is move.option[1]):
                plans.append(plan := (total + worth, left - cost, (*taken, move)))
                if plan[0] > most:
                    most, _, best = plan  # type: ignore[assignment]
    return best


def _first(judge: Judge, plan: Sequence[_Move]) -> _Move:
    """While the opponent can still answer, it shows as little as it can."""
    if len(plan) == 1:
        return plan[0]
    table, weights = judge.table, judge.guide.weights
    has_promises = table.players[judge.seat].lasting

    def urgency(move: _Move) -> float:
        card, worth = move.option[1], move.worth
        if has_promises and any(promises(table, judge.seat, card, v) for v in ("discount", "next")):
            worth += 10
        if judge.threat:
            home = table.kinds[card.kind].home
            worth -= weights.cheap_first * move.cost
            if home != "expedition":
                worth += weights.permanent_first if home == "landmarks" else -weights.answer_last
        return worth

    return max(plan, key=urgency)


def _with_actions(judge: Judge, moves: list[_Move], actions: list[Option]) -> Option | None:
    table, timed = judge.table, dict[str, list[Option]]()
    for option in actions:
        _, card, number = option
        if card.zone == "reserve" or table.uses(card, number) < _USES_A_DAY:
            timed.setdefault(judge.guide.cards[card.kind].timing[number], []).append(option)
    for option in timed.get("early", ()):
        costs = action_of(table, option[1], option[2]).costs
        cause = Cause(option[1], judge.seat, option[1])
        mana = sum(amount(table, cause, each.n) for each in costs if each.do in ("pay", "pay_x"))
        if (worth := _acting(judge, option)) > _WORTHWHILE:
            if not mana:
                return option
            mana = min(mana, table.players[judge.seat].ready)
            moves.append(_Move(option, mana, worth + judge.mana_price * mana))
    plan = _plan(judge, moves) if moves else ()
    first = _first(judge, plan) if plan else None
    planned = [move.option[1] for move in plan]
    for option in timed.get("wait", ()) if plan and judge.threat else ():
        if option[1] not in planned and judge.guide.weights.tempo > _price_of(judge, option):
            return option
    for option in timed.get("promise", ()):
        if option[1] not in planned and _promising(judge, option, plan, first) > _WORTHWHILE:
            return option
    if first:
        return first.option
    late = [(_acting(judge, option), -n, option) for n, option in enumerate(timed.get("late", ()))]
    return max(late)[2] if late and max(late)[0] > _WORTHWHILE else None


def _price_of(judge: Judge, option: Option) -> float:
    """What a quick action costs."""
    _, card, number = option
    action = action_of(judge.table, card, number)
    lost = -judge.effects(Cause(card, card.seat, card), action.costs) if action.costs else 0.0
    if action.support and _room_in_reserve(judge.table, card.seat) >= 0:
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


def _promising(judge: Judge, option: Option, plan: Sequence[_Move], first: _Move | None) -> float:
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
        playing(judge, ("play", card)) - _giving_up(judge, ("play", card), 0)
        for card in (*player.hand, *player.reserve)
        if left < printed_cost(table, card) <= left + saved
        and not (card is source or card.exhausted or card in planned)
        and (first or covers(table, cause, promise.cards, card))
    ]
    return max(gains) - _price_of(judge, option) if gains else 0.0
