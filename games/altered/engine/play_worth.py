"""What it is worth to the bot to play a card now."""

from collections.abc import Sequence

from games.altered.engine.arrivals import Arrival
from games.altered.engine.costs import as_temple
from games.altered.engine.margins import ONE_EACH
from games.altered.engine.night import limits
from games.altered.engine.queries import holds
from games.altered.engine.state import NOWHERE, Card
from games.altered.engine.table import Cause
from games.altered.engine.worth import Judge
from games.engine.events import Option


def arrival_of(judge: Judge, card: Card) -> Arrival:
    appraisal = judge.guide.cards[card.kind]
    return appraisal.from_reserve if card.zone == "reserve" else appraisal.from_hand


def lasting_gain(judge: Judge, arrival: Arrival) -> float:
    """What a card gives that needs no judging on the table."""
    if arrival.sabotage and judge.table.players[1 - judge.seat].reserve:
        return judge.future * (arrival.later + arrival.sabotage)
    return judge.future * arrival.later


def playing(judge: Judge, option: Option) -> float:
    """What a card does when it is played, in the better Expedition."""
    (way, card), table = option, judge.table
    if way == "temple":
        card = as_temple(table, card)
    appraisal, arrival = judge.guide.cards[card.kind], arrival_of(judge, card)
    home, place = "reserve" if way == "scout" else table.kinds[card.kind].home, NOWHERE
    worth = lasting_gain(judge, arrival)
    if appraisal.stays and way != "scout":
        work = appraisal.daily * judge.days
        worth += work - _crowded_out(judge, work) if home == "landmarks" else work
    if home == "expedition":
        place = 2 * judge.seat
        hero, companion = _bodies(judge, card, arrival)
        worth += hero if hero > companion else companion
        place += companion > hero
    return worth + _live(judge, card, arrival, home, place) if arrival.live else worth


def into(judge: Judge, card: Card) -> Sequence[float]:
    """What a card does today in its Hero's Expedition, and in its Companion's."""
    arrival = arrival_of(judge, card)
    worths = _bodies(judge, card, arrival)
    if not arrival.is_placed:
        return worths
    return [
        worth + _live(judge, card, arrival, "expedition", place)
        for place, worth in enumerate(worths, 2 * judge.seat)
    ]


def _bodies(judge: Judge, card: Card, arrival: Arrival) -> Sequence[float]:
    boosts = card.boosts
    if arrival.bonus and holds(judge.table, Cause(card, judge.seat, card), arrival.bonus[0]):
        boosts += arrival.bonus[1]
    worths = [*judge.either(arrival.here + boosts * ONE_EACH)]
    if arrival.beside:
        hero, companion = judge.either(arrival.beside)
        worths = [worths[0] + companion, worths[1] + hero]
    if card.kind in judge.table.library.defenders and not judge.arena:
        for side, place in enumerate((2 * judge.seat, 2 * judge.seat + 1)):
            before = judge.suppose(place, arrival.here)
            worths[side] += judge.halting(place)
            judge.fronts = before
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
