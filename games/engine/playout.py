"""Plays whole games as fast as it can: no frames, no sentences, no checkpoints."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from games.engine.base import AnyEngine, Result
from games.engine.events import Choice, Option, Step
from games.engine.modes import Setup
from games.engine.rng import Rng

PLAYERS = ("bot", "random")
MAX_STEPS = 100_000


class EndlessGameError(RuntimeError):
    pass


class Outcome(Struct, frozen=True):
    result: Result
    rounds: int
    steps: int
    choices: int
    answers: list[tuple[int, Option]]  # kept only when asked for


def play_out(
    engine: AnyEngine, setup: Setup, players: Sequence[str], keep_answers: bool = False
) -> Outcome:
    cards = engine.compile(setup)
    state = engine.start(setup, cards)
    rng = Rng.seeded(setup.seed, len(players))
    is_bot = [player == "bot" for player in players]
    answers: list[tuple[int, Option]] = []
    steps = choices = 0

    def decide(choice: Choice) -> Option:
        if is_bot[choice.seat]:
            option = engine.bot(engine.observe(state, choice.seat), cards, choice, rng)
        else:
            option = choice.options[rng.below(len(choice.options))]
        if keep_answers:
            answers.append((choice.seat, option))
        return option

    while state.result is None:
        send = engine.flow(state, cards).send
        try:
            event: Any = send(None)
            while steps + choices < MAX_STEPS:
                kind = type(event)
                if kind is Step:
                    steps += 1
                    event = send(None)
                elif kind is Choice:
                    choices += 1
                    event = send(decide(event))
                else:
                    choices += len(event.choices)
                    event = send([decide(choice) for choice in event.choices])
        except StopIteration:
            continue
        raise EndlessGameError(f"{setup.mode} with seed {setup.seed} passed {MAX_STEPS} steps")
    return Outcome(state.result, state.round, steps, choices, answers)
