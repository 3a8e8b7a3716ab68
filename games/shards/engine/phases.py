"""A player's turn, and who goes next."""

from games.engine.events import Flow, Step
from games.shards.definitions import UNLIMITED
from games.shards.engine import attack, moves, outcome, queries
from games.shards.engine.end import end_phase, ingeminex_attacks
from games.shards.engine.speech import figure, say
from games.shards.engine.state import ATTACK, BOSS, END, NEMESIS, PLAY, Cards, Player, State


def begin_turn(state: State, player: Player) -> Step:
    state.turn += 1
    state.active, state.phase = player.seat, PLAY
    text = "{who} begins the Play phase with {0} Health and {1} Mastery."
    return state.hush or Step("turn.play", player.seat, text, (player.health, player.mastery))


def finish_turn(state: State, cards: Cards, player: Player) -> Flow:
    """All that follows the Play phase, outside boss battles."""
    if not player.out:
        state.phase = ATTACK
        if not player.power:
            yield state.hush or Step(
                "turn.attack", player.seat, "{who} has no Power to attack with."
            )
        else:
            yield from attack.attack_phase(state, cards, player)
            if state.unsettled:
                yield from outcome.settle(state, cards)
                if state.result:
                    return
        state.phase = END
        yield from end_phase(state, cards, player)
    if state.looming:
        yield from ingeminex_attacks(state, cards)
        if state.result:
            return
    if player.extra_turn_owed and not player.out:
        yield _take_extra_turn(player)
        yield begin_turn(state, player)
    elif cards.rules.solo:
        state.phase = NEMESIS
    else:
        following = _next_player(state)
        yield (
            begin_turn(state, following)
            if state.round <= outcome.ROUND_LIMIT
            else outcome.call_off(state)
        )


def _next_player(state: State) -> Player:
    seat = state.active
    while True:
        seat = (seat + 1) % len(state.players)
        if seat == state.first:
            state.round += 1
        if not state.players[seat].out:
            return state.players[seat]


def _take_extra_turn(player: Player) -> Step:
    player.extra_turn_owed = False
    return say(player, "effect.extra-turn", "{who} takes an extra turn.")


def begin_team_turn(state: State) -> Step:
    team = state.in_turn_order()
    state.team = [player.seat for player in team]
    return begin_turn(state, team[0])


def announce_last_stand() -> Step:
    return Step("coop.last-stand", None, "The survivors have one last turn to defeat the boss.")


def continue_team_turn(state: State, cards: Cards, player: Player) -> Flow:
    """The next teammate's Play phase or, after the last, the shared Attack and End phases."""
    team = [state.players[seat] for seat in state.team]
    for teammate in team[state.team.index(player.seat) + 1 :]:
        if not teammate.out:
            yield begin_turn(state, teammate)
            return
    team = [teammate for teammate in team if not teammate.out]
    state.phase = ATTACK
    yield from _attack_boss(state, cards, team)
    if state.result:
        return
    state.phase, state.team = END, []
    for teammate in team:
        yield from end_phase(state, cards, teammate)
    unbroken = not any(each.out for each in state.players)
    yield from ingeminex_attacks(state, cards)
    if state.result:
        return
    if unbroken and any(each.out for each in state.players):
        yield announce_last_stand()
        yield begin_team_turn(state)
        return
    for teammate in state.in_turn_order():
        if teammate.extra_turn_owed:
            yield _take_extra_turn(teammate)
            state.team = [teammate.seat]
            yield begin_turn(state, teammate)
            return
    state.round += 1
    state.phase = BOSS


def _attack_boss(state: State, cards: Cards, team: list[Player]) -> Flow:
    boss, rule = state.foe, "coop.pooled-power"
    pool = queries.power_at_hand(state, boss)
    if not pool:
        yield Step(rule, None, "The team has no Power left to attack with.")
        return
    prevented, armour = 0, cards.defs[boss.master].traits.get("armour")
    pierced = pool >= UNLIMITED or any(teammate.boon("pierce") for teammate in team)
    if armour and not pierced and any(each.shadows for each in state.players):
        prevented = min(armour.amount(boss.mastery), pool)
    shares = [min(teammate.power, pool - prevented) for teammate in team]
    moves.spend_power(state, boss, pool)
    moves.wound(state, boss, pool - prevented)
    text = "The team pools {0} Power against {1}, leaving {2} Health."
    if prevented:
        text = "The team pools {0} Power against {1}, which prevents {3}, leaving {2} Health."
    yield Step(rule, None, text, (figure(pool), boss.title, boss.health, prevented))
    for teammate, share in zip(team, shares, strict=True):
        yield from attack.after_damage(state, cards, teammate, share)
    if state.unsettled:
        yield from outcome.settle(state, cards)
