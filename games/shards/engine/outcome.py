"""The one point at which players are eliminated and games end."""

from collections.abc import Sequence

from games.engine.base import Result
from games.engine.events import Flow, Step
from games.shards.definitions import MAX_MASTERY, UNLIMITED
from games.shards.engine.speech import say
from games.shards.engine.state import Cards, Player, State
from games.words import listed

ROUND_LIMIT = 300
BY_DAMAGE = "Damage took the last opponent to 0 Health."
BY_SHARD = "The Infinity Shard gave unlimited Power."


def settle(state: State, cards: Cards) -> Flow:
    """Players who fell together are eliminated together."""
    state.unsettled = False
    for player in state.living():
        if player.health == 0:
            _eliminate(state, player)
            yield say(player, "win.elimination", "{who} is at 0 Health, and is eliminated.")
    living = state.living()
    if cards.rules.boss:
        yield from _settle_battle(state)
    elif not living:
        yield finish(state, (), "win.tie", "The last players fell together, so it is a tie.")
    elif cards.rules.solo:
        yield from _settle_solo(state)
    elif winners := [player for player in living if not state.opponents(player)]:
        rule = "variant.alliance" if cards.rules.mode == "alliance" else "win.objective"
        if cards.rules.teams:
            rule, winners = "variant.team-attack", state.players[winners[0].seat % 2 :: 2]
        yield _victory(state, winners, rule, BY_DAMAGE)


def finish(state: State, winners: Sequence[Player], rule: str, reason: str) -> Step:
    feats = [(each.seat, feat) for each in state.players if not each.title for feat in each.feats]
    seats = tuple(winner.seat for winner in winners)
    state.result = Result(seats, reason, tuple(feats), tied=rule == "win.tie")
    names = listed([f"{{{place}}}" for place in range(len(winners))])
    verdict = f" {names} {'wins' if len(winners) == 1 else 'win'}." if winners else ""
    return Step(rule, None, reason + verdict, tuple(winner.name for winner in winners))


def call_off(state: State) -> Step:
    reason = f"Nobody has won after {ROUND_LIMIT} rounds, so it is a tie."
    return finish(state, (), "win.tie", reason)


def _settle_solo(state: State) -> Flow:
    player, nemesis = state.players
    if nemesis.out:
        yield _victory(state, [player], "nemesis.win", "The Nemesis fell to 0 Health.")
    elif player.out:
        yield finish(state, (), "nemesis.win", "The Nemesis wins: its rival fell to 0 Health.")
    elif nemesis.mastery == MAX_MASTERY:
        yield finish(state, (), "nemesis.win", "The Nemesis wins: it reached 30 Mastery.")
    elif state.row_ran_out:
        yield finish(state, (), "nemesis.win", "The Nemesis wins: the Center Deck ran out.")


def _settle_battle(state: State) -> Flow:
    if state.foe.out:
        team = state.players[:-1]
        for player in team:
            player.earn("defeat-boss")
        yield _victory(state, team, "coop.win", "The boss fell to 0 Health.")
    elif not state.in_turn_order():
        yield finish(state, (), "coop.last-stand", "The boss wins: every player is knocked out.")


def _victory(state: State, winners: Sequence[Player], rule: str, reason: str) -> Step:
    for winner in winners:
        if winner.relic_taken:
            winner.earn("win-with-relic")
        if winner.power >= UNLIMITED:
            winner.earn("infinity-win")
            reason = BY_SHARD
    return finish(state, winners, rule, reason)


def _eliminate(state: State, player: Player) -> None:
    player.out = True
    player.gems = player.power = 0
    player.ready.clear()
    for pile in (player.deck, player.hand):
        player.banished += sorted(pile)  # the order that they were in stays secret
        pile.clear()
    for pile in (player.discard, player.allies, player.hired, player.champions, player.destinies):
        player.banished += pile
        pile.clear()
    for pile in (player.shadows, player.ongoing):
        state.fate_discard += pile
        pile.clear()
