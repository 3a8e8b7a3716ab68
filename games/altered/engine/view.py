"""What one seat knows."""

from msgspec import Struct

from games.altered.engine.state import Player, State
from games.engine.rng import Rng


class View(Struct, frozen=True):
    """`known` is the game with every secret left out, so the rules' queries work on it."""

    seat: int
    known: State


def observe(state: State, seat: int) -> View:
    known = State(
        rng=Rng(0),
        round=state.round,
        turn=state.turn,
        phase=state.phase,
        rules_version=state.rules_version,
        players=[_known(player, own=n == seat) for n, player in enumerate(state.players)],
        expeditions=state.expeditions,
        regions=[bits * shown for bits, shown in zip(state.regions, state.revealed, strict=True)],
        revealed=state.revealed,
        last_day=state.last_day,
        first=state.first,
        initiative=state.initiative,
        arena=state.arena,
        uses=state.uses,
        markers=state.markers,
    )
    return View(seat, known)


def _known(player: Player, own: bool) -> Player:
    return Player(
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
