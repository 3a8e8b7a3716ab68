"""What the player knows."""

from msgspec import Struct

from games.troopers.engine.state import State, Table


class View(Struct, frozen=True):
    """The table, and nothing of either deck."""

    table: Table
    round: int


def observe(state: State) -> View:
    return View(state.table, state.round)
