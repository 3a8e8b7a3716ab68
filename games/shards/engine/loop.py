"""The game from one top-level action to the next."""

from games.engine.base import SET_UP
from games.engine.events import Choice, Flow
from games.shards.engine import play
from games.shards.engine.boss import boss_turn
from games.shards.engine.nemesis import nemesis_turn
from games.shards.engine.options import END_PLAY, play_options
from games.shards.engine.outcome import settle
from games.shards.engine.phases import continue_team_turn, finish_turn
from games.shards.engine.setup import set_up
from games.shards.engine.shortcut import play_all
from games.shards.engine.state import BOSS, NEMESIS, PLAY, Cards, State

_OTHER_PHASES = {SET_UP: set_up, NEMESIS: nemesis_turn, BOSS: boss_turn}
_ACTIONS = play.ACTIONS | {"play-all": play_all}
_PROMPT = "What will you do?"


def actions(state: State, cards: Cards, only_one: bool) -> Flow:
    """A match takes `only_one` at a time, with a checkpoint after each."""
    while state.result is None:
        if state.phase != PLAY:
            yield from _OTHER_PHASES[state.phase](state, cards)
        else:
            player = state.players[state.active]
            choice = Choice("turn.play", player.seat, "action", _PROMPT, ())
            while True:
                choice.options = play_options(state, cards, player)
                option = yield choice
                if option is END_PLAY:
                    break
                yield from _ACTIONS[option[0]](state, cards, player, option)
                if state.unsettled:
                    yield from settle(state, cards)
                    if state.result:
                        return
                    if player.out:
                        break
                if only_one:
                    return
            yield from (continue_team_turn if state.team else finish_turn)(state, cards, player)
        if only_one:
            return
