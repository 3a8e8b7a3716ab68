"""The Nemesis's turn."""

from games.engine.events import Flow, Many
from games.shards.definitions import Card
from games.shards.engine import attack, moves, outcome, queries, resolve
from games.shards.engine.end import clear_turn, ingeminex_attacks
from games.shards.engine.phases import begin_turn
from games.shards.engine.speech import Names, pick, say
from games.shards.engine.state import GAP, Cards, State

FACTION_MASTERY = 3


def nemesis_turn(state: State, cards: Cards) -> Flow:
    state.turn += 1
    state.active = state.foe.seat
    for step in (_reveal, _play_matching, _exhaust_champions, _spend_power, _banish_and_refill):
        yield from step(state, cards)
        if state.unsettled:
            yield from outcome.settle(state, cards)
        if state.result:
            return
    yield from ingeminex_attacks(state, cards)
    if state.result is None:
        state.round += 1
        yield begin_turn(state, state.players[0])


def _reveal(state: State, cards: Cards) -> Flow:
    nemesis, rule = state.foe, "nemesis.reveal"
    yield from moves.surface_ingeminex(state, cards)
    if not state.center:
        state.row_ran_out = state.unsettled = True
        yield say(nemesis, rule, "The Center Deck has no card for {who} to reveal.")
        return
    card = cards.defs[state.center.pop()]
    state.revealed.append(card.code)
    if card.faction != cards.defs[nemesis.master].faction:
        yield say(nemesis, rule, "{who} reveals {0}, which is not of its faction.", card.name)
        return
    gained = moves.add_mastery(state, nemesis, FACTION_MASTERY)
    text = "{who} reveals {0}, of its own faction, and gains {1} Mastery, making {2}."
    yield say(nemesis, rule, text, card.name, gained, nemesis.mastery)


def _play_matching(state: State, cards: Cards) -> Flow:
    revealed = cards.defs[state.revealed.pop()]
    yield from _play(state, cards, revealed, "{who} plays {0}.")
    for place, code in enumerate(state.row):
        if state.unsettled:
            return
        if code and revealed.faction and cards.defs[code].faction == revealed.faction:
            state.row[place] = GAP
            yield from _play(state, cards, cards.defs[code], "{who} plays {0} from the Center Row.")


def _play(state: State, cards: Cards, card: Card, text: str) -> Flow:
    nemesis = state.foe
    resolve.put_in_play(nemesis, card, nemesis.hired)
    yield say(nemesis, "nemesis.play", text, card.name)
    yield from resolve.carry_out(state, cards, nemesis, card)


def _exhaust_champions(state: State, cards: Cards) -> Flow:
    nemesis, rule = state.foe, "nemesis.exhaust"
    if not _usable(state, cards):
        yield say(nemesis, rule, "{who} has no Champion ability to use.")
    while not state.unsettled and (usable := _usable(state, cards)):
        code = yield from pick(nemesis, rule, "Exhaust which Champion next?", "exhaust", usable)
        yield from resolve.exhaust(state, cards, nemesis, cards.defs[code])


def _usable(state: State, cards: Cards) -> list[str]:
    nemesis = state.foe
    return [c for c in nemesis.ready if queries.can_exhaust(state, cards, nemesis, cards.defs[c])]


def _spend_power(state: State, cards: Cards) -> Flow:
    nemesis, rule = state.foe, "nemesis.attack"
    if nemesis.power:
        yield from attack.rampage(state, cards, state.players[0], nemesis.power, rule)
    else:
        yield say(nemesis, rule, "{who} has no Power to spend.")


def _banish_and_refill(state: State, cards: Cards) -> Flow:
    nemesis = state.foe
    allies, nemesis.hired = nemesis.hired, []
    nemesis.banished += allies
    clear_turn(nemesis)
    text = "{who} Banishes {0}, and leaves {1} in the Center Row."
    gaps = Many(state.row.count(GAP), "gap")
    yield say(nemesis, "nemesis.cleanup", text, Names(cards, allies), gaps)
    while GAP in state.row and not state.row_ran_out:
        yield from moves.refill(state, cards, state.row.index(GAP))
