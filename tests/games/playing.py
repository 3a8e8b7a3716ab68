"""Shared ways to drive an engine in tests."""

from games import registry
from games.engine.run import Run


def games_with_engines():
    return [slug for slug in registry.slugs() if registry.engine(slug)]


def pauses(engine, setup, player="random"):
    """Plays a game, yielding (run, frame) after each step and (run, None) before each answer."""
    run = Run.begin(engine, setup)
    while run.result is None:
        if choices := run.open_choices:
            yield run, None
            run.answer(choices[0].seat, run.decide(choices[0], player, setup.seed))
        else:
            yield run, run.step()
