"""What one seat knows."""

from msgspec import Struct

from games.shifters.engine.state import Shift, State, World


class View(Struct, frozen=True):
    """Nobody knows which cards their markers are."""

    seat: int
    world: World
    decklist: tuple[str, ...]
    hand: list[str]
    shifts: list[Shift]
    progress: dict[int, tuple[str, int]]  # where each of its tasks has markers, and how many
    deck_sizes: list[int]
    marked: set[tuple[int, str]]  # each seat and Location with markers


def observe(state: State, seat: int) -> View:
    own = state.secrets[seat]
    return View(
        seat=seat,
        world=state.world,
        decklist=own.decklist,
        hand=own.hand,
        shifts=own.shifts,
        progress={key: (each.at, len(each.cards)) for key, each in own.markers.items()},
        deck_sizes=[len(secrets.deck) for secrets in state.secrets],
        marked={
            (other, markers.at)
            for other, secrets in enumerate(state.secrets)
            for markers in secrets.markers.values()
        },
    )
