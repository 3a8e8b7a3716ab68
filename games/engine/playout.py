"""Plays whole games as fast as it can: no frames, no sentences, no checkpoints."""

from collections.abc import Callable, Sequence
from math import floor
from random import Random
from typing import Any

from msgspec import Struct

from games.engine.base import AnyEngine, Engine, Result
from games.engine.events import Choice, Flow, Option, Step, option_id
from games.engine.modes import Setup
from games.engine.rng import Rng
from games.engine.run import Run
from games.engine.search import Search
from games.engine.tracking import Tracker

PLAYERS = ("bot", "random", "expert")
MAX_STEPS = 100_000


class EndlessGameError(RuntimeError):
    def __init__(self, setup: Setup) -> None:
        super().__init__(f"{setup.mode} with seed {setup.seed} passed {MAX_STEPS} steps")


class Outcome(Struct, frozen=True):
    result: Result
    rounds: int
    steps: int
    choices: int
    answers: list[tuple[int, Option]]  # kept only when asked for


def play_out(
    engine: AnyEngine,
    setup: Setup,
    players: Sequence[str],
    keep_answers: bool = False,
    tracker: Tracker[Any, Any] | None = None,
    cards: Any = None,
) -> Outcome:
    """A `tracker` follows a game without an expert. `cards` are the set-up's, if compiled."""
    if "expert" in players:
        return _play_with_checkpoints(engine, setup, players)
    cards = engine.compile(setup) if cards is None else cards
    state = engine.start(setup, cards)
    state.hush = Step("", None, "")
    rng = Rng.seeded(setup.seed, len(players))
    # Four times as fast as our own generator, and Python keeps this one method's sequence stable.
    chance = Random(rng.state).random
    is_bot = [player == "bot" for player in players]
    answers: list[tuple[int, Option]] = []
    steps = choices = 0

    def decide(choice: Choice) -> Option:
        if is_bot[choice.seat]:
            option = engine.bot(engine.observe(state, choice.seat), cards, choice, rng)
        else:
            option = choice.options[floor(chance() * len(choice.options))]
        if keep_answers:
            answers.append((choice.seat, option))
        return option

    # Unrecorded random choices are most of a benchmark's work, so they skip `decide`.
    all_random = not keep_answers and not any(is_bot)
    runs_on = type(engine).flow_on is not Engine.flow_on
    next_flow: Callable[[Any, Any], Flow] = engine.flow_on if runs_on else engine.flow
    if tracker:
        next_flow = tracker.following(state, cards, next_flow)
    event: Any
    while state.result is None:
        flow = next_flow(state, cards)
        try:
            for event in flow:  # this answers each step with None
                while type(event) is not Step:
                    choices += 1
                    if choices > MAX_STEPS:
                        raise EndlessGameError(setup)
                    if type(event) is not Choice:
                        choices += len(event.choices) - 1
                        event = flow.send([decide(choice) for choice in event.choices])
                    elif all_random:
                        options = event.options
                        event = flow.send(options[floor(chance() * len(options))])
                    else:
                        event = flow.send(decide(event))
                steps += 1
                if steps > MAX_STEPS:
                    raise EndlessGameError(setup)
        except StopIteration:  # the flow ended on an answer
            continue
    return Outcome(state.result, state.round, steps, choices, answers)


def _play_with_checkpoints(engine: AnyEngine, setup: Setup, players: Sequence[str]) -> Outcome:
    """The expert thinks from a position, so its games go the slower way that matches do."""
    run, rng = Run.begin(engine, setup), Rng.seeded(setup.seed, len(players))
    answers: list[tuple[int, Option]] = []
    while run.result is None:
        if max(run.steps, len(answers)) > MAX_STEPS:
            raise EndlessGameError(setup)
        if not run.open_choices:
            run.skip()
            continue
        choice = run.open_choices[0]
        if players[choice.seat] == "expert":
            option = Search(run, choice).best()
        elif players[choice.seat] == "bot":
            option = engine.bot(engine.observe(run.state, choice.seat), run.cards, choice, rng)
        else:
            option = rng.pick(choice.options)
        answers.append((choice.seat, option))
        run.answer(choice.seat, option_id(option))
    return Outcome(run.result, run.state.round, run.steps, len(answers), answers)
