"""Which card the bot makes a Mana Orb, if any, and which it gives up at Night."""

from collections.abc import Sequence

from games.altered.engine.choosing import DONE
from games.altered.engine.guide import Guide
from games.altered.engine.planning import best_sum, moves_of, plays_within, weighed
from games.altered.engine.state import Card
from games.altered.engine.table import Table
from games.altered.engine.worth import Judge
from games.altered.vocabulary import Effect
from games.engine.events import Option

_MOST_DEMAND = 12
_SACRIFICE = Effect("sacrifice")


def parting(table: Table, seat: int, guide: Guide, options: Sequence[Option]) -> list[float]:
    """What each option is worth."""
    state, player, weights = table.state, table.players[seat], guide.weights
    if options[0][1].zone == "landmarks":
        judge = Judge(table, seat, guide)
        return [judge.on_card(_SACRIFICE, card) for _, card in options]
    orbs, may_decline = max(len(player.mana), 2), options[-1] == DONE
    days, _ = guide.time_left[max(state.distance(0), state.distance(1))]
    worths, kinds, is_hand = [], table.kinds, options[0][1].zone == "hand"
    spells = dear = -1  # besides the one that is weighed
    demand = -orbs
    for card in player.hand if is_hand else ():
        kind = kinds[card.kind]
        spells += not kind.is_character
        dear += kind.cost > orbs + 1
        demand += kind.cost
    for _, card in options[:-1] if may_decline else options:
        worth = guide.held(card, card.zone, orbs, days)
        if is_hand:  # a hand needs Characters that it can pay for
            kind = kinds[card.kind]
            worth -= weights.glut * spells * (not kind.is_character)
            worth -= weights.dear_glut * dear * (kind.cost > orbs + 1)
        worths.append(-worth)
    if may_decline:
        for card in player.reserve:
            demand += kinds[card.kind].reserve_cost
        wanted = weights.enough_orbs + weights.demand * min(demand, _MOST_DEMAND)
        worths.append((orbs - wanted) / weights.reluctance)
        leading = options[worths.index(max(worths))]
        if leading != DONE and _may_be_wanted(table, guide, leading[1]):
            _spare_todays_cards(Judge(table, seat, guide), options, worths)
    return worths


def _may_be_wanted(table: Table, guide: Guide, card: Card) -> bool:
    """Whether it could be of use today, as far as the Morning shows."""
    kind, arrival = table.kinds[card.kind], guide.cards[card.kind].from_hand
    if kind.cost > table.players[card.seat].ready + 1:
        return False
    if kind.is_character or not arrival.aims or arrival.rest:
        return True
    return any(player.expedition or player.landmarks for player in table.players)


def _spare_todays_cards(judge: Judge, options: Sequence[Option], worths: list[float]) -> None:
    """Takes from each card's worth as an Orb what today's best plan would lose without it."""
    mana = judge.table.players[judge.seat].ready + 1
    plays = plays_within(judge.table, judge.seat, mana)
    moves = weighed(judge, moves_of(judge, plays))
    most, needed = 0.0, None
    # Only the leading option need be right, as the others can only fall.
    while (index := worths.index(max(worths))) < len(options) - 1:
        card = options[index][1]
        others = [move for move in moves if move.option[1] is not card]
        if len(others) == len(moves):
            return
        if needed is None:
            most, best = best_sum(moves, mana)
            needed = {move.option[1].id for move in best}
        if card.id not in needed:
            return
        needed.remove(card.id)
        worths[index] -= judge.guide.weights.today * (most - best_sum(others, mana)[0])
