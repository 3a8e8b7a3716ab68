import pytest

from games import registry
from games.engine.scenarios import Expected, Scenario, play_scenario


@pytest.fixture
def engine():
    return registry.engine("shifters")


@pytest.fixture
def play(engine):
    """Plays choices from a position, whose seats are written as in a scenario."""

    def play(phase, *seats, choices=(), until="", **options):
        scenario = Scenario(
            "test",
            "",
            (),
            Expected(),
            seats=max(2, len(seats)),
            options=options,
            position={"phase": phase, "seats": list(seats)},
            choices=tuple(choices),
            until=until,
        )
        return play_scenario(engine, scenario)

    return play
