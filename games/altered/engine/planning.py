"""The bot's turn: the cards that make the most of its mana, and which of them goes first."""

from collections.abc import Sequence
from math import inf
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from games.altered.engine.appraisal import Arrival
from games.altered.engine.costs import as_temple, price, printed_cost, promises, way_cost
from games.altered.engine.guide import Guide
from games.altered.engine.margins import ONE_EACH
from games.altered.engine.night import limits
from games.altered.engine.playing import action_of
from games.altered.engine.queries import amount, covers, holds
from games.altered.engine.state import NOWHERE, OTHER, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.worth import Judge
from games.engine.events import Option

_WORTHWHILE = 0.005
_USES_A_DAY = 3  # so that a free action can't go on for ever
_MOST_WEIGHED = 8  # cards in one plan
_AT_ONCE = 10
_WORTH, _URGENCY = attrgetter("worth"), attrgetter("urgency")


class _Move(Struct, gc=False):
    option: Option
    cost: int
    worth: float  # to a plan
    urgency: float  # within a plan


def take_turn(table: Table, seat: int, guide: Guide, options: Sequence[Option]) -> Option:
    """The last of the options is to pass."""
    player, kinds, weights = table.players[seat], table.kinds, guide.weights
    ready, repriced = player.ready, player.lasting or table.library.has_cost_auras
    plays, costs, actions = [], [], []
    for option in options[:-1]:
        if option[0] == "act":
            actions.append(option)
            continue
        plays.append(option)
        kind = kinds[option[1].kind]
        if repriced or kind.has_cost_rules:  # a bargain may bring it within reach
            costs.append(min(ready, price(table, seat, *way_cost(table, *option))))
        else:
            costs.append(kind.cost if option[1].zone == "hand" else kind.reserve_cost)
    ranked = sorted(costs)
    has_pair = len(costs) > 1 and ranked[0] + ranked[1] <= ready
    spare = ready - ranked[1] if has_pair else 0
    judge, moves = Judge(table, seat, guide, spare), []
    room, future, hero = _room_in_reserve(table, seat), judge.future, 2 * seat
    thrift = future / (1 + weights.plenty * len(player.hand))
    for option, cost in zip(plays, costs):  # noqa: B905 (`strict` makes `zip` four times as slow)
        way, card = option
        if card.zone == "hand":
            arrival, has_room = guide.cards[card.kind].from_hand, room > 0
        else:
            arrival, has_room = guide.cards[card.kind].from_reserve, room >= 0
        if arrival.is_plain and way == "play" and not card.boosts:  # most are
            gain, other = judge.gain(hero, arrival.here), judge.gain(hero + 1, arrival.here)
            gain = (gain if gain > other else other) + future * arrival.later
            if arrival.sabotage and table.players[1 - seat].reserve:
                gain += future * arrival.sabotage
        else:
            judge.owed = cost
            gain = playing(judge, option)
        worth = gain - thrift * (arrival.loss if has_room else arrival.crowded_loss)
        if worth > _WORTHWHILE:
            urgency = worth - arrival.delay if judge.threat else worth
            if player.lasting and _is_promised(table, card):
                urgency += _AT_ONCE
            moves.append(
                _Move(option, cost, worth + weights.spend * cost - weights.overlap, urgency)
            )
    if actions:
        judge.owed = 0
        return _with_actions(judge, moves, actions) or options[-1]
    if len(moves) < 2:
        return moves[0].option if moves else options[-1]
    if not has_pair:
        return max(moves, key=_WORTH).option
    return max(_plan(moves, ready), key=_URGENCY).option


def _is_promised(table: Table, card: Card) -> bool:
    return any(promises(table, card.seat, card, verb) for verb in ("discount", "next"))


def arrival_of(judge: Judge, card: Card) -> Arrival:
    appraisal = judge.guide.cards[card.kind]
    return appraisal.from_reserve if card.zone == "reserve" else appraisal.from_hand


def playing(judge: Judge, option: Option) -> float:
    """What a card does when it is played, in the better Expedition."""
    (way, card), table = option, judge.table
    if way == "temple":
        card = as_temple(table, card)
    appraisal, arrival = judge.guide.cards[card.kind], arrival_of(judge, card)
    home, place = "reserve" if way == "scout" else table.kinds[card.kind].home, NOWHERE
    worth = judge.future * arrival.later
    if arrival.sabotage and table.players[1 - judge.seat].reserve:
        worth += judge.future * arrival.sabotage
    if appraisal.stays and way != "scout":
        work = appraisal.daily * judge.days
        worth += work - _crowded_out(judge, work) if home == "landmarks" else work
    if home == "expedition":
        place = 2 * judge.seat
        hero, companion = _bodies(judge, card, arrival, (place, place + 1))
        worth += max(hero, companion)
        place += companion > hero
    return worth + _live(judge, card, arrival, home, place) if arrival.live else worth


def into(judge: Judge, card: Card, places: Sequence[int]) -> list[float]:
    """What a card does today in each of these Expeditions."""
    arrival = arrival_of(judge, card)
    worths = _bodies(judge, card, arrival, places)
    if arrival.is_placed:
        for index, place in enumerate(places):
            worths[index] += _live(judge, card, arrival, "expedition", place)
    return worths


def _bodies(judge: Judge, card: Card, arrival: Arrival, places: Sequence[int]) -> list[float]:
    boosts, worths = card.boosts, []
    if arrival.bonus and holds(judge.table, Cause(card, judge.seat, card), arrival.bonus[0]):
        boosts += arrival.bonus[1]
    for place in places:
        worth = judge.gain(place, arrival.here + boosts * ONE_EACH)
        if arrival.beside:
            worth += judge.gain(place ^ OTHER, arrival.beside)
        if card.kind in judge.table.library.defenders and not judge.arena:
            before = judge.suppose(place, arrival.here)
            worth += judge.halting(place)
            judge.fronts = before
        worths.append(worth)
    return worths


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


def _plan(moves: list[_Move], mana: int) -> Sequence[_Move]:
    """The moves that are worth most together, within the mana."""
    if len(moves) > _MOST_WEIGHED:
        moves = sorted(moves, key=_WORTH, reverse=True)[:_MOST_WEIGHED]
    best: tuple[_Move, ...] = ()
    plans, most = [(0.0, mana, best)], -inf
    for move in moves:
        cost, card = move.cost, move.option[1]
        for total, left, taken in plans[:]:
            # A card that can be played in two ways has them side by side.
            if cost <= left and not (taken and taken[-1].option[1] is card):
                total, taken = total + move.worth, taken + (move,)  # noqa: RUF005
                plans.append((total, left - cost, taken))
                if total > most:
                    most, best = total, taken
    return best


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
            worth += judge.mana_price * mana
            moves.append(_Move(option, mana, worth, worth))
    plan = _plan(moves, table.players[judge.seat].ready)
    first = max(plan, key=_URGENCY) if plan else None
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
        playing(judge, ("play", card)) - judge.future * arrival_of(judge, card).loss
        for card in (*player.hand, *player.reserve)
        if left < printed_cost(table, card) <= left + saved
        and not (card is source or card.exhausted or card in planned)
        and (first or covers(table, cause, promise.cards, card))
    ]
    return max(gains) - _price_of(judge, option) if gains else 0.0
