"""The order of play, and the Capital and End Phases."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from games.engine.asking import may
from games.engine.base import SET_UP
from games.engine.events import Choice, Flow, Many, Step, Who, ask
from games.tbdtcg.engine import capital
from games.tbdtcg.engine.actions import action_phase
from games.tbdtcg.engine.asking import DONE, chosen, unit_options
from games.tbdtcg.engine.attrition import attrition
from games.tbdtcg.engine.effects import Source, resolve
from games.tbdtcg.engine.engagement import engagement_phase
from games.tbdtcg.engine.settle import GameOver, card_names, draw, settle
from games.tbdtcg.engine.setup import set_up
from games.tbdtcg.engine.state import (
    ACTION,
    ATTRITION,
    CAPITAL,
    CAPITAL_PER_TURN,
    END,
    ENGAGEMENT,
    HAND_LIMIT,
    UNSUPPRESS_COST,
    Cards,
    State,
)


def flow(state: State, cards: Cards) -> Flow:
    with suppress(GameOver):
        if state.player.out and state.phase != ATTRITION:
            _pass_turn(state)
        else:
            yield from _PHASES[state.phase](state, cards)


def capital_phase(state: State, cards: Cards) -> Flow:
    player = state.player
    yield Step("turn.capital", player.seat, "Round {0}: {who}'s turn begins.", (state.round,))
    yield from _triggers(state, cards, "Start")
    if not player.out:
        args = (card_names(cards, draw(player, 1)), len(player.deck))
        text, secret = (
            "{who} draws 1 card, leaving {1} in the deck.",
            "{who} draws {0}, leaving {1} in the deck.",
        )
        yield Step("turn.capital-draw", player.seat, text, args, secret)
        yield from settle(state, cards)
    if not player.out:
        yield from _take_capital(state)
    state.begin(ACTION)


def _take_capital(state: State) -> Flow:
    player, rule = state.player, "turn.take-capital"
    options = [("take", amount) for amount in range(min(CAPITAL_PER_TURN, state.pool), -1, -1)]
    prompt = "The Pool holds {0} Capital. How much do you Take?"
    option = yield from ask(Choice(rule, player.seat, "take", prompt, options, (state.pool,)))
    taken = capital.take(state, player, option[1])
    text = "{who} Takes {0} Capital and has {1}. The Pool holds {2}."
    yield Step(rule, player.seat, text, (taken, player.reserve, state.pool))


def end_phase(state: State, cards: Cards) -> Flow:
    player = state.player
    suppressed = Many(sum(unit.suppressed for unit in player.units), "suppressed unit")
    text = "{who} begins the End Phase with {0} and {1} in hand."
    yield Step("turn.end", player.seat, text, (suppressed, Many(len(player.hand), "card")))
    yield from _unsuppress(state, cards)
    yield from _discard_to_limit(state, cards)
    yield from _triggers(state, cards, "End")
    seat = player.seat
    if (following := _following(state)) is None:
        yield Step("turn.end", seat, "{who} passes. Everyone has had a turn, so Attrition follows.")
    else:
        yield Step("turn.end", seat, "{who} passes the turn to {0}.", (Who(following),))
    _pass_turn(state)


def _unsuppress(state: State, cards: Cards) -> Flow:
    player, rule = state.player, "end.unsuppress"
    while units := [unit for unit in player.units if unit.suppressed]:
        options = unit_options(units) if player.reserve >= UNSUPPRESS_COST else []
        prompt = "You have {0} Capital. Pay 1 to unsuppress a unit?"
        choice = Choice(rule, player.seat, "free", prompt, options, (player.reserve,))
        option = yield from may(choice, DONE)
        if option is None:
            text = "{who} leaves {0} suppressed, with {1} Capital in Reserve."
            yield Step(rule, player.seat, text, (Many(len(units), "unit"), player.reserve))
            return
        unit = chosen(units, option)
        capital.pay(state, player, UNSUPPRESS_COST)
        unit.suppressed = False
        text = "{who} Pays {0} to unsuppress {1}, and has {2} Capital left."
        yield Step(
            rule, player.seat, text, (UNSUPPRESS_COST, cards[unit.code].name, player.reserve)
        )


def _discard_to_limit(state: State, cards: Cards) -> Flow:
    player, rule = state.player, "end.hand-limit"
    while len(player.hand) > HAND_LIMIT:
        options = [("card", code) for code in dict.fromkeys(player.hand)]
        prompt = "You hold {0} cards, and the limit is {1}. Discard which?"
        args = (len(player.hand), HAND_LIMIT)
        _, code = yield Choice(rule, player.seat, "discard", prompt, options, args)
        player.hand.remove(code)
        player.discard.append(code)
        text = "{who} is over the hand limit, discards {0} and holds {1}."
        yield Step(rule, player.seat, text, (cards[code].name, len(player.hand)))


def _triggers(state: State, cards: Cards, moment: Literal["Start", "End"]) -> Flow:
    player = state.player
    for unit in player.units:
        for code in unit.codes:
            card = cards[code]
            effects = card.start_of_turn if moment == "Start" else card.end_of_turn
            if not effects or unit not in player.units:
                continue
            if card.type != "agent-plus" or unit in player.leader_zone:
                text = "{0} of Turn: {who}'s {1} triggers."
                yield Step("turn.triggers", player.seat, text, (moment, card.name))
                yield from resolve(Source(state, cards, player, card.name, unit), effects)


def _following(state: State) -> int | None:
    """The next seat that has a turn in this round."""
    seats = len(state.players)
    played = (state.active - state.first) % seats
    waiting = ((state.first + place) % seats for place in range(played + 1, seats))
    return next((seat for seat in waiting if not state.players[seat].out), None)


def _pass_turn(state: State) -> None:
    for unit in state.player.units:
        unit.used = False
    following = _following(state)
    if following is None:
        state.begin(ATTRITION)
    else:
        state.begin_turn(following)


_PHASES: dict[str, Callable[[State, Cards], Flow]] = {
    SET_UP: set_up,
    CAPITAL: capital_phase,
    ACTION: action_phase,
    ENGAGEMENT: engagement_phase,
    END: end_phase,
    ATTRITION: attrition,
}
