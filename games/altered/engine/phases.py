"""Set-up and the five phases of a Day. Each function is one top-level action."""

from collections.abc import Callable

from games.altered.engine import (  # noqa: F401 (they register their verbs)
    card_actions,
    counter_actions,
    dice,
    extra_plays,
    markers,
    modal,
    tokens,
)
from games.altered.engine.adventure import contest_arena, progress
from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import DONE
from games.altered.engine.moves import announce, draw, grow, refill
from games.altered.engine.night import night
from games.altered.engine.player_actions import pass_for_the_day
from games.altered.engine.playing import PASS, play, quick_action, turn_options
from games.altered.engine.queries import in_force, rules_on
from games.altered.engine.resolving import Victory, settle
from games.altered.engine.speech import Names
from games.altered.engine.state import Card, Player, State
from games.altered.engine.table import Table
from games.altered.engine.triggers import at_phase
from games.engine.base import Result
from games.engine.events import Choice, Flow, Many, Option, Step, Who

OPENING_HAND, OPENING_MANA, MORNING_DRAW = 6, 3, 2
_ONE, _TWO = Who(0), Who(1)


def set_up(table: Table) -> Flow:
    state = table.state
    text = "Three Tumult cards lie face down between the Hero region and the Companion region."
    yield Step("setup.steps", None, text)
    for seat, player in enumerate(table.players):
        if not player.hero:
            text = "{who} has no Hero, and a deck of {0} cards."
            yield Step("deck.hero", seat, text, (len(player.deck),))
        for hero in player.hero:
            text = "{who} leads with {0}, and a deck of {1}."
            yield Step("card.hero", seat, text, (table.name(hero), Many(len(player.deck), "card")))
            yield from announce(table.kinds[hero.kind], seat)
    at_phase(table, "start")
    yield from settle(table)
    state.first = state.initiative = state.rng.below(2)
    yield Step("setup.first-player", state.first, "{who} is chosen at random to be first player.")
    for seat in state.in_order():
        yield from draw(table, seat, OPENING_HAND, "setup.hand")
    for seat in state.in_order():
        player = table.players[seat]
        while len(player.mana) < OPENING_MANA and player.hand:
            options = [("orb", card) for card in player.hand]
            prompt, args = "Choose Mana Orb {0} of 3 from your hand.", (len(player.mana) + 1,)
            _, card = yield Choice("setup.mana", seat, "orb", prompt, options, args)
            _add_orb(table, card)
        text = "{who} puts {0:count} face down as Mana Orbs."
        orbs = Names(table.kinds, player.mana)
        yield Step("setup.mana", seat, text, (orbs,), "{who} puts {0} face down as Mana Orbs.")
    state.upcoming = "morning"


def _add_orb(table: Table, card: Card) -> None:
    player = table.players[card.seat]
    player.hand.remove(card)
    player.mana.append(table.new_card(card.kind, card.seat, "mana"))
    player.ready += 1


def morning(table: Table) -> Flow:
    state = table.state
    state.round += 1
    state.phase, state.upcoming = "Morning", "noon"
    if state.round == 1:
        yield Step("morning.first-day", None, "Day 1 skips its Morning: nobody draws or adds mana.")
        return
    state.first = state.initiative = 1 - state.first
    text = "Day {0} dawns. The First Player marker goes to {who}."
    yield Step("morning.first-player", state.first, text, (state.round,))
    yield _prepare(table)
    order = state.in_order()
    blind = _blind_players(table) if "blind_morning" in table.library.auras else {}
    for seat in order:
        yield from draw(table, seat, 1 if seat in blind else MORNING_DRAW, "morning.draw")
    yield from settle(table)
    for seat in order:
        player = table.players[seat]
        if seat in blind:
            yield from grow(table, seat, 1, "morning.expand", blind[seat], ready=True)
            continue
        option: Option = DONE
        if player.hand:
            prompt = "You may turn a card from your hand into a Mana Orb."
            options = [("orb", card) for card in player.hand] + [DONE]
            option = yield Choice("morning.expand", seat, "orb", prompt, options)
        if option is DONE:
            text = "{who} adds no Mana Orb, and stays at {0}."
            yield Step("morning.expand", seat, text, (len(player.mana),))
        else:
            _add_orb(table, option[1])
            text = "{who} adds a Mana Orb, making {0}."
            secret = "{who} adds {1} as a Mana Orb, making {0}."
            args = (len(player.mana), table.kinds[option[1].kind].name)
            yield Step("morning.expand", seat, text, args, secret)
    for seat in order:  # the last chance of a new deck until tomorrow
        if not table.players[seat].deck and state.follows(RULES_5):
            yield from refill(table, seat)


def _blind_players(table: Table) -> dict[int, str]:
    """The seats that take their Mana Orb from the deck, and the card that has them do so."""
    return {cause.seat: table.says(cause) for cause, _ in in_force(table, "blind_morning")}


def _prepare(table: Table) -> Step:
    for player in table.players:
        player.ready = len(player.mana)
        for card in player.hero + player.landmarks + player.expedition + player.reserve:
            if card.exhausted and not rules_on(table, "stay_exhausted", card):
                card.exhausted = False
    one, two = table.players
    text = "Both players ready their cards: {0} has {1} mana, and {2} has {3}."
    return Step("morning.ready", None, text, (_ONE, one.ready, _TWO, two.ready))


def noon(table: Table) -> Flow:
    state = table.state
    state.phase = "Noon"
    at_phase(table, "noon")
    if table.waiting:
        text = "Noon triggers {0}."
        yield Step("day.noon", None, text, (Many(len(table.waiting), "ability", "abilities"),))
        yield from settle(table)
    else:
        yield Step("day.noon", None, "Noon triggers no ability.")
    for player in table.players:
        if player.lasting and state.follows(RULES_5):
            _expire(player, "turn")  # it was nobody's turn
    state.phase, state.upcoming, state.initiative = "Afternoon", "turn", state.first
    state.turn += 1
    text = "The Afternoon begins, and {who} takes the first turn."
    yield Step("day.afternoon", state.first, text)


def turn(table: Table) -> Flow:
    """One quick action, which leaves the turn open, or the card or pass that ends it."""
    state = table.state
    seat = state.initiative
    player = table.players[seat]
    prompt, options = "Your turn, with {0} mana ready.", turn_options(table, seat)
    option = yield Choice("afternoon.turns", seat, "turn", prompt, options, (player.ready,))
    if option is PASS:
        yield pass_for_the_day(table, seat)
    elif option[0] == "act":
        yield from quick_action(table, option[1], option[2])
    else:
        yield from play(table, seat, option)
    if table.waiting or table.giants:  # most turns leave nothing to settle
        yield from settle(table)
    if option[0] == "act" and not table.turn_over and not player.passed:
        return
    rival = table.players[1 - seat]
    if player.lasting:
        _expire(player, "turn")
    if rival.lasting and state.follows(RULES_5):
        _expire(rival, "turn")
    if player.extra_turns:
        player.extra_turns -= 1
    elif not rival.passed:
        state.initiative = 1 - seat
    elif player.passed:
        state.upcoming = "dusk"
        return
    state.turn += 1


def _expire(player: Player, period: str) -> None:
    player.lasting = [each for each in player.lasting if each.effect.what != period]


def dusk(table: Table) -> Flow:
    state = table.state
    state.phase, state.upcoming, state.initiative = "Dusk", "night", state.first
    for player in table.players:
        player.passed, player.characters_played = False, 0
        if player.lasting:
            _expire(player, "afternoon")
    at_phase(table, "dusk")
    if table.waiting:
        text = "Dusk triggers {0}."
        yield Step("day.dusk", None, text, (Many(len(table.waiting), "ability", "abilities"),))
        yield from settle(table)
    yield from contest_arena(table) if state.arena else progress(table)
    yield from settle(table)


def unless_a_card_wins(state: State, flow: Flow) -> Flow:
    try:
        yield from flow
    except Victory as victory:
        state.result = Result((victory.seat,), f"{victory.card} won the game.")
        yield Step("night.victory", victory.seat, "{0}: {who} wins the game.", (victory.card,))


PHASES: dict[str, Callable[[Table], Flow]] = {
    phase.__name__: phase for phase in (set_up, morning, noon, turn, dusk, night)
}
