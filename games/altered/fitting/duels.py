"""Games between two different bots."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

from games.altered.engine.bot import decide
from games.altered.engine.game import AlteredEngine
from games.altered.engine.guide import Guide
from games.altered.engine.kinds import Cards
from games.altered.engine.state import NOWHERE, State
from games.altered.engine.table import Table
from games.altered.engine.weights import Weights
from games.engine.events import Choice, Option
from games.engine.modes import Setup
from games.engine.rng import Rng

ENGINE = AlteredEngine()
Bot = Callable[[Table, Choice, Rng], Option]


def weighted(weights: Weights) -> Bot:
    """Today's bot with other weights, for games with one set of cards."""
    guides: dict[int, Guide] = {}

    def bot(table: Table, choice: Choice, rng: Rng) -> Option:
        heroes = table.players[choice.seat].hero
        hero = heroes[0].kind if heroes else NOWHERE
        if hero not in guides:
            guides[hero] = Guide(table.library, hero, weights)
        return decide(table, choice, rng, guides[hero])

    return bot


def from_git(revision: str) -> Bot:
    """The bot of a revision that kept it in `worth.py` and `bot.py`, playing by today's rules."""
    with patch.dict(sys.modules):
        for name in ("worth", "bot"):
            path = f"{revision}:games/altered/engine/{name}.py"
            source = subprocess.check_output(("git", "show", path), cwd=Path(__file__).parent)
            module = ModuleType(f"games.altered.engine.{name}")
            exec(compile(source, path, "exec"), module.__dict__)
            sys.modules[module.__name__] = module
    bot: Bot = module.decide
    return bot


def duel(setup: Setup, cards: Cards, bots: tuple[Bot, Bot]) -> State:
    """The state in which the game ends."""
    state, rng, library = ENGINE.start(setup, cards), Rng.seeded(setup.seed, 2), cards.library
    while state.result is None:
        flow, answer = ENGINE.flow(state, cards), None
        try:
            while True:
                event, answer = flow.send(answer), None
                if isinstance(event, Choice):
                    table = Table.of(ENGINE.observe(state, event.seat).known, library)
                    answer = bots[event.seat](table, event, rng)
        except StopIteration:
            continue
    return state


def score(state: State, seat: int) -> float:
    """1 for a win, and a half for a draw."""
    assert state.result is not None
    return float(seat in state.result.winners) if state.result.winners else 0.5
