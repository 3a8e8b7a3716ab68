"""The cards that make the most of the bot's mana, and which of them goes first."""

from collections.abc import Sequence
from math import inf

from msgspec import Struct

from games.altered.engine.costs import promises
from games.altered.engine.night import limits
from games.altered.engine.play_worth import playing
from games.altered.engine.state import Card
from games.altered.engine.table import Table
from games.altered.engine.worth import Judge
from games.engine.events import Option

WORTHWHILE = 0.005
_MOST_WEIGHED = 8  # cards in one plan
_AT_ONCE = 10


class Move(Struct, gc=False):
    option: Option
    cost: int
    worth: float  # to a plan
    urgency: float  # within a plan


def worthwhile(judge: Judge, plays: list[tuple[Option, Card, int]]) -> list[Move]:
    """The cards that gain more than keeping them would."""
    table, cards, weights, future = (
        judge.table,
        judge.guide.cards,
        judge.guide.weights,
        judge.future,
    )
    player, room, moves = table.players[judge.seat], room_in_reserve(table, judge.seat), []
    thrift = future / (1 + weights.plenty * len(player.hand))
    for option, card, cost in plays:
        if card.zone == "hand":
            arrival, has_room = cards[card.kind].from_hand, room > 0
        else:
            arrival, has_room = cards[card.kind].from_reserve, room >= 0
        if arrival.is_plain and option[0] == "play" and not card.boosts:  # most are
            hero, companion = judge.either(arrival.here)
            gain = (hero if hero > companion else companion) + future * arrival.later
            if arrival.sabotage and table.players[1 - judge.seat].reserve:
                gain += future * arrival.sabotage
        else:
            judge.owed = cost
            gain, judge.owed = playing(judge, option), 0
        worth = gain - thrift * (arrival.loss if has_room else arrival.crowded_loss)
        if worth > WORTHWHILE:
            urgency = worth - arrival.delay if judge.threat else worth
            if player.lasting and _is_promised(table, card):
                urgency += _AT_ONCE
            moves.append(
                Move(option, cost, worth + weights.spend * cost - weights.overlap, urgency)
            )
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


def best_plan(moves: list[Move], mana: int) -> Sequence[Move]:
    """The moves that are worth most together, within the mana."""
    if len(moves) < 2:
        return moves
    if len(moves) > _MOST_WEIGHED:
        moves = sorted(moves, key=lambda move: -move.worth)[:_MOST_WEIGHED]
    best: tuple[Move, ...] = ()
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


def first_of(moves: Sequence[Move]) -> Move:
    first = moves[0]
    for move in moves:
        if move.urgency > first.urgency:
            first = move
    return first
