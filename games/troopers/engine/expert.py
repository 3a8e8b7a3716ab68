"""What the expert needs of Time Troopers."""

from collections.abc import Sequence
from math import log
from pathlib import Path

from games.engine.events import Choice
from games.engine.expertise import Expertise, Judge, deal_among
from games.engine.rng import Rng
from games.troopers.engine.box import Kit
from games.troopers.engine.rows import present, squad
from games.troopers.engine.state import State
from games.troopers.engine.values import health_left, value

_LONG_MISSION = 8  # rounds


def redeal(state: State, kit: Kit, asked: Sequence[Choice], rng: Rng) -> None:
    """Only the order of the two decks is secret."""
    deal_among([state.deck], rng)
    deal_among([state.local_deck], rng)


def _measures(state: State, kit: Kit, seat: int) -> dict[str, float]:
    """After a round's draw. Each kind of goal has weights of its own."""
    table, goal, rules = state.table, kit.mission.goal, kit.mission.rules
    troopers, fighting, locals_ = squad(table), present(table.troopers), present(table.locals)
    quarry = [unit for unit in locals_ if unit.code == goal.local]
    measures = {
        "base": 1,
        "rounds_left_log": log(1 + max(0, rules.round_limit - state.round)),
        "progress": table.stealth_tokens + sum(unit.damage for unit in quarry),
        "quarry": len(quarry),
        "defeats": len(table.home),
        "last_life": len(table.home) + 1 >= rules.defeats,
        "time_tokens": table.tokens,
        "troopers": len(troopers),
        "fighting": len(fighting),
        "health": sum(health_left(kit, unit) for unit in troopers),
        "frail": sum(1 / max(1, health_left(kit, unit)) for unit in fighting),
        "attack": sum(value(table, kit, unit, "attack").total for unit in troopers),
        "stealth": sum(value(table, kit, unit, "stealth").total for unit in troopers),
        "gear": sum(len(unit.attached) for unit in troopers),
        "troopers_in_hand": sum(kit.cards[code].type == "trooper" for code in table.hand),
        "locals": len(locals_),
        "outnumbered": max(0, len(locals_) - len(fighting)),
        "local_health": sum(health_left(kit, unit) for unit in locals_),
        "local_attack": sum(value(table, kit, unit, "attack").total for unit in locals_),
    }
    return {f"{goal.kind}_{name}": measure for name, measure in measures.items()}


def _lateness(state: State) -> float:
    return min(1, state.round / _LONG_MISSION)


_JUDGE = Judge(_measures, _lateness, Path(__file__).with_suffix(".toml"))
EXPERTISE = Expertise(redeal, playouts=64, judge=_JUDGE, trifle=0.005)
