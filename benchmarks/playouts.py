"""Games played out from their middle by the quick bots.

Run as a script, it gives playouts a second of CPU time for the checkout that is on `PYTHONPATH`,
so that two revisions can be compared: `PYTHONPATH=../old python -P benchmarks/playouts.py altered`.
"""

import sys
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import msgpack

from games import registry
from games.engine.base import AnyEngine
from games.engine.events import Choice, Flow, Step
from games.engine.rng import Rng
from games.engine.simulation import Series

GAMES, REPEATS = 30, 10
GAMES_COMPARED = 216  # two bots play different games, whose lengths must even out


class Position(NamedTuple):
    engine: AnyEngine
    cards: Any
    state: bytes


def mid_games(slug: str, games: int = GAMES) -> list[Position]:
    """The checkpoint half-way through each of some bots' games, with the ready decks in turn."""
    engine = registry.engine(slug)
    assert engine is not None
    series = Series(slug, engine.mode().slug, ("bot",) * engine.mode().seats[0])
    positions = []
    for number in range(games):
        setup = series.setup(number)
        cards = engine.compile(setup)
        state, rng, checkpoints = engine.start(setup, cards), Rng.seeded(number), []
        state.hush = Step("", None, "")
        while state.result is None:
            checkpoints.append(msgpack.encode(state))
            _answer(engine, state, cards, engine.flow(state, cards), rng)
        positions.append(Position(engine, cards, checkpoints[len(checkpoints) // 2]))
    return positions


def play_on(positions: Sequence[Position], seed: int) -> None:
    """One playout of each, on a copy of its state."""
    for engine, cards, stored in positions:
        state, rng = msgpack.decode(stored, type=engine.state_type), Rng.seeded(seed)
        state.rng = Rng.seeded(seed, 1)
        while state.result is None:
            _answer(engine, state, cards, engine.flow_on(state, cards), rng)


def _answer(engine: AnyEngine, state: Any, cards: Any, flow: Flow, rng: Rng) -> None:
    event: Any
    try:
        for event in flow:
            while type(event) is not Step:
                if type(event) is Choice:
                    reply: Any = engine.bot(engine.observe(state, event.seat), cards, event, rng)
                else:
                    views = [(engine.observe(state, each.seat), each) for each in event.choices]
                    reply = [engine.bot(view, cards, each, rng) for view, each in views]
                event = flow.send(reply)
    except StopIteration:  # the flow ended on an answer
        return


def _least_seconds(position: Position) -> float:
    """Other work on the machine only ever adds to a timing."""
    seconds = []
    for _ in range(REPEATS):
        began = time.process_time()
        play_on([position], 0)
        seconds.append(time.process_time() - began)
    return min(seconds)


if __name__ == "__main__":
    for game in sys.argv[1:] or registry.slugs():
        seconds = sum(map(_least_seconds, mid_games(game, GAMES_COMPARED)))
        print(f"{game}: {GAMES_COMPARED / seconds:.0f} playouts a second")
