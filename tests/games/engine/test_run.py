"""The dice of bots and random players, in a game whose actions end without a step."""

from types import SimpleNamespace

from games.engine.base import BaseState
from games.engine.events import Choice
from games.engine.rng import Rng
from games.engine.run import Run
from tests.games.playing import stored


def silent_flow(state, cards):
    yield Choice("rule", 0, "number", "Pick one.", [(number,) for number in range(1000)])


SILENT = SimpleNamespace(state_type=BaseState, flow=silent_flow, changes=())


def picks(restoring):
    run = Run.at(SILENT, None, ["Ada"], BaseState(rng=Rng.seeded(1)))
    for _ in range(10):
        if restoring:
            run = Run(SILENT, None, ["Ada"], stored(run.position))
        pick = run.decide(run.open_choices[0], "random", seed=1)
        run.answer(0, pick)
        yield pick


def test_a_random_player_rolls_afresh_though_no_step_was_taken():
    assert len(set(picks(restoring=False))) == 10


def test_it_rolls_the_same_in_a_restored_match():
    assert list(picks(restoring=True)) == list(picks(restoring=False))
