"""The cards that make the most of the bot's mana together, where each goes, and which is first."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import TypeAlias

from msgspec import Struct

from games.altered.engine.costs import printed_cost, promises
from games.altered.engine.margins import unpacked
from games.altered.engine.night import limits
from games.altered.engine.state import COMPANION, HERO, Card
from games.altered.engine.table import Table
from games.altered.engine.ways import Way, ways_of
from games.altered.engine.worth import Judge
from games.engine.events import Option

WORTHWHILE = 0.005
_MOST_PLANS = 400  # beyond them, only the better half is built on
_MOST_WEIGHED = 8  # cards in one sum
_AT_ONCE = 100


class Move(Struct, gc=False):
    option: Option
    cost: int
    ways: Sequence[Way]
    loss: float = 0.0  # from not keeping the card
    delay: float = 0.0  # within a plan


Play: TypeAlias = tuple[Option, Card, int]  # with its price
Part: TypeAlias = tuple[Move, Way]
# As a `Way`, but with the mana left in place of a side, and then its last move, that move's way
# and the plan that it adds to. A search makes too many for them to be objects.
Plan: TypeAlias = "tuple[float, int, int, int, int, tuple[Move, Way, Plan] | None]"


def plays_within(table: Table, seat: int, mana: int) -> list[Play]:
    player = table.players[seat]
    return [
        (("play", card), card, cost)
        for card in player.hand + player.reserve
        if (cost := printed_cost(table, card)) <= mana and not card.exhausted
    ]


def moves_of(judge: Judge, plays: list[Play]) -> list[Move]:
    table, seat, future = judge.table, judge.seat, judge.future
    player, cards, weights = table.players[seat], judge.guide.cards, judge.guide.weights
    room, moves = room_in_reserve(table, seat), []
    thrift = future / (1 + weights.plenty * len(player.hand))
    for option, card, cost in plays:
        if card.zone == "hand":
            arrival, has_room = cards[card.kind].from_hand, room > 0
        else:
            arrival, has_room = cards[card.kind].from_reserve, room >= 0
        ways: Sequence[Way]
        if arrival.is_plain and option[0] == "play" and not card.boosts:  # most are
            worth, here, beside = future * arrival.later, arrival.here, arrival.beside
            if arrival.sabotage and table.players[1 - seat].reserve:
                worth += future * arrival.sabotage
            ways = (worth, here, beside, 0, HERO), (worth, beside, here, 0, COMPANION)
        else:
            judge.owed = cost
            ways, judge.owed = ways_of(judge, option, arrival), 0
            if not ways:
                continue
        loss = WORTHWHILE + thrift * (arrival.loss if has_room else arrival.crowded_loss)
        delay = -_AT_ONCE if player.lasting and _is_promised(table, card) else arrival.delay
        moves.append(Move(option, cost, ways, loss, delay))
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
            margins = unpacked(lead + companion + more + beside)
            worth += sum([own[margin] - rival[-margin] for margin in margins])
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


def best_plan(judge: Judge, moves: list[Move], mana: int) -> Sequence[Part]:
    """Searching while the opponent can still answer would make playouts much slower."""
    if judge.threat or len(moves) == 1:
        return best_sum(weighed(judge, moves), mana)[1]
    return parts_of(best_of(judge, plans_of(judge, moves, mana))[1])


def weighed(judge: Judge, moves: list[Move]) -> list[tuple[float, Part]]:
    """The moves that gain more than they lose, each in the way that is best by itself."""
    weights, found = judge.guide.weights, []
    for move in moves:
        ways = move.ways
        way = ways[0]
        if len(ways) == 2 and way[4] == HERO and ways[1][4] == COMPANION and not way[2] | way[3]:
            hero, companion = judge.either(way[1])
            most, other = way[0] + hero, ways[1][0] + companion
            if other > most:
                most, way = other, ways[1]
        elif len(ways) == 1:
            most = way[0] + judge.both(way[1], way[2]) if way[1] or way[2] else way[0]
        else:
            most, way = max([(each[0] + judge.both(each[1], each[2]), each) for each in ways])
        if most > move.loss:
            move.delay -= most
            found.append((most - move.loss + weights.turn + weights.spend * move.cost, (move, way)))
    return found


def best_sum(parts: list[tuple[float, Part]], mana: int) -> tuple[float, tuple[Part, ...]]:
    """The moves whose worths add up to most, within the mana."""
    if len(parts) == 1:
        return parts[0][0], (parts[0][1],)
    if len(parts) > _MOST_WEIGHED:
        parts = sorted(parts, key=lambda each: -each[0])[:_MOST_WEIGHED]
    if len(parts) == 2:  # with one, this is most of them
        (worth, one), (other_worth, other) = parts
        if one[0].cost + other[0].cost <= mana and one[0].option[1] is not other[0].option[1]:
            return worth + other_worth, (one, other)
        return (worth, (one,)) if worth >= other_worth else (other_worth, (other,))
    best: tuple[Part, ...] = ()
    sums, most = [(0.0, mana, best)], 0.0
    for worth, part in parts:
        cost, card = part[0].cost, part[0].option[1]
        for total, left, taken in sums[:]:
            # A card that can be played in two manners has them side by side.
            if cost <= left and not (taken and taken[-1][0].option[1] is card):
                total, taken = total + worth, taken + (part,)  # noqa: RUF005
                sums.append((total, left - cost, taken))
                if total > most:
                    most, best = total, taken
    return most, best


def parts_of(plan: Plan) -> list[Part]:
    parts = []
    while last := plan[5]:
        move, way, plan = last
        parts.append((move, way))
    return parts


def first_of(parts: Sequence[Part]) -> Part:
    first = parts[0]
    for part in parts:
        if part[0].delay < first[0].delay:
            first = part
    return first


class Planner(Judge):
    """A judge to whom statistics are worth what they add to the best use of the mana left."""

    @cached_property
    def _plans(self) -> tuple[list[Plan], float]:
        judge = Judge(self.table, self.seat, self.guide, self.spare)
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
