"""What a seat knows: a state rebuilt from an allow-list, with the secret piles left empty."""

from games.engine.rng import Rng
from games.shards.engine.state import Player, State


def observe(state: State, seat: int) -> State:
    players = [_public(player) for player in state.players]
    own, seen = state.players[seat], players[seat]
    seen.hand, seen.relics, seen.offer = own.hand[:], own.relics[:], own.offer[:]
    return State(
        rules_version=state.rules_version,
        rng=Rng(0),
        round=state.round,
        turn=state.turn,
        phase=state.phase,
        players=players,
        first=state.first,
        active=state.active,
        row=state.row[:],
        revealed=state.revealed[:],
        ingeminex=state.ingeminex[:],
        looming=state.looming[:],
        destiny_row=state.destiny_row[:],
        team=state.team[:],
    )


def _public(player: Player) -> Player:
    return Player(
        seat=player.seat,
        title=player.title,
        rivals=player.rivals[:],
        master=player.master,
        health=player.health,
        max_health=player.max_health,
        mastery=player.mastery,
        out=player.out,
        discard=player.discard[:],
        allies=player.allies[:],
        hired=player.hired[:],
        champions=player.champions[:],
        ready=player.ready[:],
        gems=player.gems,
        power=player.power,
        focused=player.focused,
        played=player.played[:],
        destinies=player.destinies[:],
        shadows=player.shadows[:],
        ongoing=player.ongoing[:],
        thinned=player.thinned,
    )
