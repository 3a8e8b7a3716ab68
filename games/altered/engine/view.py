"""What one seat knows."""

from operator import mul

from msgspec import Struct

from games.altered.engine.state import NOWHERE, Player, State
from games.engine.rng import Rng

_FACE_DOWN = [NOWHERE]  # stands for any deck that isn't empty
_NO_DICE = Rng(0)


class View(Struct, frozen=True):
    """`known` is the game with every secret left out, so the rules' queries work on it."""

    seat: int
    known: State


def observe(state: State, seat: int) -> View:
    (one, two), revealed = state.players, state.revealed
    known = State(
        rng=_NO_DICE,
        round=state.round,
        turn=state.turn,
        phase=state.phase,
        rules_version=state.rules_version,
        players=[_known(one, seat == 0), _known(two, seat == 1)],
        expeditions=state.expeditions,
        regions=state.regions if all(revealed) else [*map(mul, state.regions, revealed)],
        revealed=revealed,
        last_day=state.last_day,
        upcoming=state.upcoming,
        first=state.first,
        initiative=state.initiative,
        arena=state.arena,
        uses=state.uses,
        markers=state.markers,
    )
    return View(seat, known)


def _known(player: Player, own: bool) -> Player:
    # By position, which takes half as long as by name.
    return Player(
        "",
        _FACE_DOWN if player.deck else [],
        player.hero,
        player.hand if own else [],
        player.mana if own else [],
        player.expedition,
        player.landmarks,
        player.reserve,
        player.discard,
        player.limbo,
        player.ready,
        player.passed,
        player.characters_played,
        player.lasting,
        player.deeds,
    )
