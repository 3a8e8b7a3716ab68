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
    one, two = state.players
    known = State(
        rng=_NO_DICE,
        round=state.round,
        turn=state.turn,
        phase=state.phase,
        rules_version=state.rules_version,
        players=[_known(one, seat == 0), _known(two, seat == 1)],
        expeditions=state.expeditions,
        regions=[*map(mul, state.regions, state.revealed)],
        revealed=state.revealed,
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
    return Player(
        deck=_FACE_DOWN if player.deck else [],
        hero=player.hero,
        hand=player.hand if own else [],
        mana=player.mana if own else [],
        expedition=player.expedition,
        landmarks=player.landmarks,
        reserve=player.reserve,
        discard=player.discard,
        limbo=player.limbo,
        ready=player.ready,
        passed=player.passed,
        characters_played=player.characters_played,
        lasting=player.lasting,
        deeds=player.deeds,
    )
