"""What the expert needs of TBDTCG."""

from collections.abc import Sequence
from math import log
from pathlib import Path

from games.engine.events import Choice
from games.engine.expertise import Expertise, Judge, deal_among
from games.engine.rng import Rng
from games.tbdtcg.engine.state import Cards, State
from games.tbdtcg.engine.worth import unit_text_value

_LONG_CLOCK = 30  # cards in a deck, or twice a Leader's Legitimacy


def redeal(state: State, cards: Cards, asked: Sequence[Choice], rng: Rng) -> None:
    for player in state.players:
        is_own = player.seat == asked[0].seat
        deal_among([player.deck] if is_own else [player.deck, player.hand], rng)


def _measures(state: State, cards: Cards, seat: int) -> dict[str, float]:
    player = state.players[seat]
    if player.out:
        return {}
    agents, institutions = player.all_agents, player.institutions
    ready = [unit.strength for unit in player.agents if not unit.suppressed]
    hand, is_next = [cards[code] for code in player.hand], seat == state.active
    return {
        "is_next": is_next,
        "is_first": seat == state.first,
        "deck": len(player.deck),
        "deck_log": log(1 + len(player.deck)),
        "legitimacy": player.leader.strength,
        "legitimacy_log": log(1 + player.leader.strength),
        "leader_suppressed": player.leader.suppressed,
        "capital": player.reserve,
        "pool_for_next": is_next * min(state.pool, 3),
        "agents": len(agents),
        "influence": sum(unit.strength for unit in agents),
        "ready_influence": sum(ready),
        "ready_influence_for_next": is_next * sum(ready),
        "ready_agents": len(ready),
        "institutions": len(institutions),
        "stability": sum(unit.strength for unit in institutions),
        "ready_stability": sum(unit.strength for unit in institutions if not unit.suppressed),
        "deck_is_open": player.deck_is_open,
        "texts": sum(unit_text_value(unit, cards) for unit in player.units),
        "leader_aligned": len(player.leader.aligned),
        "hand": len(hand),
        "hand_cost": sum(card.cost for card in hand),
        "hand_strength": sum(card.strength for card in hand),
    }


def _lateness(state: State) -> float:
    left = min(min(len(p.deck), 2 * p.leader.strength) for p in state.players if not p.out)
    return max(0, 1 - left / _LONG_CLOCK)


_JUDGE = Judge(_measures, _lateness, Path(__file__).with_suffix(".toml"), horizon=2)
EXPERTISE = Expertise(redeal, playouts=64, judge=_JUDGE)
