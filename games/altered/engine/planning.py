"""The cards that make the most of the bot's mana together, where each goes, and which is first."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from operator import attrgetter
from typing import TypeAlias

from msgspec import Struct

from games.altered.engine.arrivals import Way
from games.altered.engine.costs import promises
from games.altered.engine.margins import BY_TERRAIN
from games.altered.engine.night import limits
from games.altered.engine.play_worth import lasting_gain
from games.altered.engine.state import COMPANION, HERO, NOWHERE, Card
from games.altered.engine.table import Table
from games.altered.engine.ways import ways_of
from games.altered.engine.worth import Judge
from games.engine.base import quick_stores
from games.engine.events import Option

WORTHWHILE = 0.005
_MOST_PLANS = 400  # beyond them, only the better half is built on
_MOST_WEIGHED = 8  # cards in one sum
_AT_ONCE = 100
_FREE = 0.001  # as a price to divide by
_BY_RATE, _BY_DELAY = attrgetter("rate"), attrgetter("delay")


@quick_stores
class Move(Struct, gc=False):
    option: Option
    cost: int
    ways: Sequence[Way]
    loss: float = 0.0  # from not keeping the card, less what it gives in every way
    delay: float = 0.0  # within a plan
    eagerness: float = 0.0
    body: int = 0  # if its only ways are to add these packed statistics to either side
    # Once it is weighed or planned:
    side: int = NOWHERE
    worth: float = 0.0
    rate: float = 0.0  # for each mana


Play: TypeAlias = tuple[Option, Card, int]  # with its price
# As a `Way`, but with the mana left in place of a side, and then its last move, that move's way
# and the plan that it adds to. A search makes too many for them to be objects.
Plan: TypeAlias = "tuple[float, int, int, int, int, tuple[Move, Way, Plan] | None]"


def plays_within(table: Table, seat: int, mana: int) -> list[Play]:
    player, kinds = table.players[seat], table.kinds
    plays: list[Play] = []
    for card in player.hand:
        if (cost := kinds[card.kind].cost) <= mana:
            plays.append((("play", card), card, cost))
    for card in player.reserve:
        if (cost := kinds[card.kind].reserve_cost) <= mana and not card.exhausted:
            plays.append((("play", card), card, cost))
    return plays


def moves_of(judge: Judge, plays: list[Play]) -> list[Move]:
    table, seat, future = judge.table, judge.seat, judge.future
    player, cards = table.players[seat], judge.guide.cards
    room, moves = room_in_reserve(table, seat), []
    thrift = future / (1 + judge.guide.weights.plenty * len(player.hand))
    for option, card, cost in plays:
        if card.zone == "hand":
            arrival = cards[card.kind].from_hand
            loss = WORTHWHILE + thrift * (arrival.loss if room > 0 else arrival.crowded_loss)
        else:
            arrival = cards[card.kind].from_reserve
            loss = WORTHWHILE + thrift * (arrival.loss if room >= 0 else arrival.crowded_loss)
        delay = -_AT_ONCE if player.lasting and _is_promised(table, card) else arrival.delay
        ways: Sequence[Way] = arrival.sides
        if ways and option[0] == "play" and not card.boosts:  # most are plain Characters
            if arrival.later or arrival.sabotage:
                worth = lasting_gain(judge, arrival)
                loss, delay = loss - worth, delay - worth
            body = 0 if arrival.beside else arrival.here
            moves.append(Move(option, cost, ways, loss, delay, arrival.eagerness, body))
        else:
            judge.owed = cost
            ways, judge.owed = ways_of(judge, option, arrival), 0
            if ways:
                moves.append(Move(option, cost, ways, loss, delay, arrival.eagerness))
    return moves


def _is_promised(table: Table, card: Card) -> bool:
    return any(promises(table, card.seat, card, verb) for verb in ("discount", "next"))


def room_in_reserve(table: Table, seat: int) -> int:
    """How many more cards could stay there tonight."""
    player, kinds = table.players[seat], table.kinds
    room = limits(table, seat)[0] - len(player.reserve)
    for card in player.expedition:
        if not (card.fleeting or card.anchored or card.asleep or kinds[card.kind].is_token):
            room -= 1
    return room


def plans_of(judge: Judge, moves: list[Move], mana: int) -> list[Plan]:
    """Every choice of moves within the mana, in each of their ways. The first is to do nothing."""
    plans: list[Plan] = [(0.0, 0, 0, 0, mana, None)]
    for move in moves:
        if len(plans) > _MOST_PLANS:
            plans[1:] = sorted(plans[1:], key=lambda each: -best_of(judge, (each,))[0])
            del plans[_MOST_PLANS // 2 :]
        cost, loss, own, ways = move.cost, move.loss, 1 << move.option[1].id, move.ways
        for plan in plans[:]:
            if cost <= plan[4]:
                total, hero, other, used, left, _ = plan
                for way in ways:
                    worth, more, beside, gone, _ = way
                    if not used & (gone := gone | own):
                        plans.append((
                            total + worth - loss, hero + more, other + beside, used | gone,
                            left - cost, (move, way, plan),
                        ))  # fmt: skip
    return plans


def best_of(
    judge: Judge, plans: Sequence[Plan], hero: int = 0, companion: int = 0
) -> tuple[float, Plan]:
    """The plan that leaves Dusk best for what it costs, if the two sides also gain these leads."""
    (lead, ours, lag, theirs, _), (lead2, ours2, lag2, theirs2, _) = judge.fronts
    lead, lag, lead2, lag2 = lead + hero, lag - hero, lead2 + companion, lag2 - companion
    (own, rival), most, best, arena = judge.once_spent(), -inf, plans[0], judge.arena
    for plan in plans:
        worth, more, beside, _, _, _ = plan
        if arena:
            for terrain in BY_TERRAIN:
                worth += own[margin := terrain[lead + companion + more + beside]] - rival[-margin]
        else:
            worth += (
                own[ours[lead + more]]
                - rival[theirs[lag - more]]
                + own[ours2[lead2 + beside]]
                - rival[theirs2[lag2 - beside]]
            )
        if worth > most:
            most, best = worth, plan
    return most, best


def best_plan(judge: Judge, moves: list[Move], mana: int) -> list[Move]:
    """In the order of play. While the opponent can answer, trying every set wins no more games."""
    if judge.threat or len(moves) == 1:
        plan = best_sum(weighed(judge, moves), mana)[1]
    else:
        plan, last = [], best_of(judge, plans_of(judge, moves, mana))[1][5]
        while last:
            move, way, earlier = last
            move.side, last = way[4], earlier[5]
            plan.append(move)
    if len(plan) > 1:
        plan.sort(key=_BY_DELAY)
    return plan


def weighed(judge: Judge, moves: list[Move]) -> list[Move]:
    """The moves that gain more than they lose, each by itself. The best for its price is first."""
    (lead, ours, lag, theirs, now), (lead2, ours2, lag2, theirs2, now2) = judge.fronts
    own, rival, arena, found = judge.ours, judge.theirs, judge.arena, []
    for move in moves:
        if (body := move.body) and not arena:  # most are, so this is `judge.either` written out
            most = own[ours[lead + body]] - rival[theirs[lag - body]] - now
            other = own[ours2[lead2 + body]] - rival[theirs2[lag2 - body]] - now2
            most, side = (other, COMPANION) if other > most else (most, HERO)
        else:
            most = -inf
            for worth, hero, companion, _, where in move.ways:
                if hero or companion:
                    worth += judge.both(hero, companion)
                if worth > most:
                    most, side = worth, where
        if most > move.loss:
            worth = most - move.loss + move.eagerness
            move.worth = worth = worth if worth > WORTHWHILE else WORTHWHILE
            move.side, move.rate = side, worth / (move.cost or _FREE)
            move.delay -= most
            found.append(move)
    if len(found) > 1:
        found.sort(key=_BY_RATE, reverse=True)
    return found[:_MOST_WEIGHED]


def best_sum(moves: list[Move], mana: int) -> tuple[float, list[Move]]:
    """Of `weighed` moves, those whose worths add up to most within the mana: branch and bound."""
    if len(moves) < 2:
        return moves[0].worth if moves else 0.0, moves
    best: dict[int, Move] = {}  # by card, as one may have two manners of play
    most, count, branches = 0.0, len(moves), [(0, 0.0, mana, best)]
    while branches:
        index, total, left, taken = branches.pop()
        while index < count:
            move = moves[index]
            index += 1
            if move.cost <= left and (card := move.option[1].id) not in taken:
                if total + left * move.rate < most:
                    break
                if index < count:
                    branches.append((index, total, left, taken))
                total, left, taken = total + move.worth, left - move.cost, {**taken, card: move}
        if total > most:
            most, best = total, taken
    return most, [*best.values()]


class Planner(Judge):
    """A judge to whom statistics are worth what they add to the best use of the mana left."""

    @cached_property
    def _plans(self) -> tuple[list[Plan], float]:
        judge = Judge(self.table, self.seat, self.guide, self.spare, not self.has_trick)
        moves = moves_of(judge, plays_within(self.table, self.seat, self.spare))
        plans = plans_of(judge, moves, self.spare)
        return plans, best_of(judge, plans)[0]

    def both(self, hero: int, companion: int) -> float:
        if not (hero or companion):
            return 0.0
        plans, now = self._plans
        return best_of(self, plans, hero, companion)[0] - now

    def gain(self, place: int, more: int) -> float:
        more *= self.side(place >> 1)
        return self.both(0, more) if place & COMPANION else self.both(more, 0)
