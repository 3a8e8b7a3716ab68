"""The ways in which a card could be played, each with what it adds to the two sides of Dusk."""

from collections.abc import Sequence
from itertools import combinations

from games.altered.engine.arrivals import Arrival, Way
from games.altered.engine.card_worth import Share
from games.altered.engine.margins import ONE_EACH
from games.altered.engine.play_worth import lasting_gain, playing
from games.altered.engine.queries import amount, holds, measure, select
from games.altered.engine.state import COMPANION, HERO, NOWHERE, Card
from games.altered.engine.table import Cause
from games.altered.engine.worth import AVERAGE_ROLL, Judge
from games.altered.vocabulary import Effect
from games.engine.events import Option

_NOTHING: Way = (0.0, 0, 0, 0, NOWHERE)
_MOST_TARGETS = 6


def ways_of(judge: Judge, option: Option, arrival: Arrival) -> Sequence[Way]:
    """What can't be put as statistics on a side is judged on the table as it stands."""
    (manner, card), table = option, judge.table
    kind = table.kinds[card.kind]
    if manner != "play" or not arrival.is_divisible:
        return [(playing(judge, option), 0, 0, 0, NOWHERE)]
    worth = lasting_gain(judge, arrival)
    if not arrival.live and not kind.is_character:
        return [(worth, 0, 0, 0, NOWHERE)] if worth > 0 else []
    if arrival.bonus and not arrival.live:
        here, beside = _body(judge, card, arrival), arrival.beside
        return (worth, here, beside, 0, HERO), (worth, beside, here, 0, COMPANION)
    there = Card(card.id, card.kind, card.owner, judge.seat, kind.home, NOWHERE, card.boosts)
    cause = Cause(there, judge.seat, there, result=AVERAGE_ROLL)
    aimed = [way for effect in arrival.aims for way in _aimed(judge, cause, effect)]
    rest = arrival.rest if arrival.aims else arrival.live
    if not aimed and (kind.is_character or rest or worth > 0):
        aimed = [_NOTHING]
    if not kind.is_character:
        if rest:
            worth += judge.effects(cause, rest)
        return [(worth + more, hero, other, gone, NOWHERE) for more, hero, other, gone, _ in aimed]
    here, beside, ways = _body(judge, card, arrival), arrival.beside, []
    there.fleeting, extra = card.zone == "reserve", 0.0
    for side, (left, right) in enumerate(((here, beside), (beside, here))):
        if rest and (arrival.is_placed or not side):
            there.place = 2 * judge.seat + side
            before = judge.suppose(there.place, here)
            extra, judge.fronts = judge.effects(Cause(there, judge.seat, there), rest), before
        for more, hero, other, gone, _ in aimed:
            ways.append((worth + extra + more, left + hero, right + other, gone, side))
    return ways


def _body(judge: Judge, card: Card, arrival: Arrival) -> int:
    boosts = card.boosts
    if arrival.bonus and holds(judge.table, Cause(card, judge.seat, card), arrival.bonus[0]):
        boosts += arrival.bonus[1]
    return arrival.here + boosts * ONE_EACH


def _aimed(judge: Judge, cause: Cause, effect: Effect) -> list[Way]:
    table, wanted, seat = judge.table, effect.cards, judge.seat
    if not (cards := select(table, cause, wanted)):
        return []
    n, is_boon = amount(table, cause, effect.n), effect.what == "boost"
    if wanted.pick == "all":
        return [_joined(seat, [judge.share(effect, card, n) for card in cards], is_boon)]
    shares = []
    for card in cards:
        if (toll := judge.toll(cause, effect, card)) is not None:
            shares.append(judge.share(effect, card, n))
            shares[-1].besides -= toll
    ways = [_joined(seat, (share,), is_boon) for share in shares if not wanted.total]
    if wanted.count > 1:
        budget = amount(table, cause, wanted.at_most or 0)
        for size in range(1 if wanted.total else 2, min(wanted.count, 3) + 1):
            for some in combinations(shares[:_MOST_TARGETS], size):
                if not wanted.total or budget >= sum(
                    [measure(table, each.card, wanted.measure) for each in some]
                ):
                    ways.append(_joined(seat, some, is_boon))
    if len(ways) < 3:
        return ways
    best: dict[tuple[int, int], Way] = {}
    for way in sorted(ways):
        best[way[1], way[2]] = way
    return [*best.values()]


def _joined(seat: int, shares: Sequence[Share], is_boon: bool) -> Way:
    worth, leads, gone = 0.0, [0, 0], 0
    for share in shares:
        card = share.card
        worth += share.besides
        leads[card.place & 1] += share.more if card.seat == seat else -share.more
        gone |= 0 if is_boon else 1 << card.id
    return worth, leads[0], leads[1], gone, NOWHERE
