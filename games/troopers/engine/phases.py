"""The round: Draw, Action, Local, Timeline and End of Round."""

from collections.abc import Callable

from games.engine.base import SET_UP
from games.engine.events import Choice, Flow, Many, Step
from games.troopers.definitions import OPPONENTS
from games.troopers.dice import TIMELINE_FACES
from games.troopers.engine import actions, piles, setup
from games.troopers.engine.box import Kit
from games.troopers.engine.combat import MissionOver, attack, discard_spent
from games.troopers.engine.effects import card_source, resolve
from games.troopers.engine.moves import bring_in
from games.troopers.engine.rows import characters, in_play, name_of, opponent, present, squad
from games.troopers.engine.state import PLAYER, Stage, State, Table, Unit
from games.troopers.engine.values import hand_size
from games.troopers.engine.verbs import Source
from games.troopers.wording import time_tokens
from games.words import listed


def next_stage(state: State, kit: Kit) -> Flow:
    state.phase, stage = STAGES[state.stage]
    try:
        yield from stage(state, kit)
    except MissionOver as over:
        state.result = result = over.result
        rule, verdict = (
            ("win.objective", "complete") if result.winners else ("win.failure", "failed")
        )
        text = "{0} Mission {1} is {2}."
        yield Step(rule, PLAYER, text, (result.reason, kit.mission.number, verdict))


def draw_phase(state: State, kit: Kit) -> Flow:
    state.round += 1
    state.turn += 1
    size, held = hand_size(state.table, kit), len(state.table.hand)
    if state.round == 1:
        yield Step("turn.draw", PLAYER, "Round 1: the starting hand stands in for this draw.")
    else:
        text = "Round {0}: the hand size is {1} and {who} holds {2}"
        text += "." if held < size.total else ", so nothing is drawn."
        yield Step("turn.draw", PLAYER, text, (state.round, size, held))
        yield from piles.draw(state, kit, max(0, size.total - held), "turn.draw")
    state.stage = "action"


def action_phase(state: State, kit: Kit) -> Flow:
    state.plays, state.stage = 0, "play"
    args = (time_tokens(state.table.tokens), Many(len(squad(state.table)), "Trooper"))
    yield Step("turn.action", PLAYER, "{who} starts the Action Phase with {0} and {1}.", args)


def local_phase(state: State, kit: Kit) -> Flow:
    row = present(state.table.locals)
    text = "The Locals act from left to right: {0}." if row else "No Local is in play to act."
    yield Step("turn.local", None, text, (listed([kit.name(local.code) for local in row]),))
    for local in row:
        yield from _local_turn(state, kit, local)
    yield from resolve(state, kit, kit.mission.rules.local_phase, _mission(kit))
    state.stage = "timeline"


def timeline_phase(state: State, kit: Kit) -> Flow:
    table = state.table
    if not table.timeline:
        yield from piles.deal_timeline(state, kit, "timeline.slots")
    if table.timeline:
        yield from _roll_timeline(state, kit)
        if table.slot <= len(table.timeline):
            code, table.timeline[table.slot - 1] = table.timeline[table.slot - 1], ""
            yield from _come_into_play(state, kit, code)
        yield from piles.clear_timeline(state, kit)
        yield from piles.deal_timeline(state, kit, "timeline.refill")
    state.stage = "end"


def end_of_round(state: State, kit: Kit) -> Flow:
    table, rules = state.table, kit.mission.rules
    for unit in characters(table):
        source = card_source(kit, unit.code, "turn.end", unit)
        yield from resolve(state, kit, kit.cards[unit.code].end_of_round, source)
    for code in table.locations[:1]:
        source = card_source(kit, code, "mission.locations")
        yield from resolve(state, kit, kit.cards[code].end_of_round, source)
    yield from resolve(state, kit, rules.end_of_round, _mission(kit))
    yield from _discard_old_events(table, kit)
    yield from _ready_everything(table, kit)
    if None in table.troopers or None in table.locals:
        table.troopers, table.locals = [*present(table.troopers)], [*present(table.locals)]
        yield Step("engage.close-gaps", None, "Both rows slide left, closing their gaps.")
    if state.round >= rules.round_limit:
        raise MissionOver(False, f"Round {state.round} ended with the objective unmet.")
    state.stage = "draw"


def _mission(kit: Kit) -> Source:
    return Source("Mission rule", kit.mission.rule)


def _local_turn(state: State, kit: Kit, local: Unit) -> Flow:
    table, card = state.table, kit.cards[local.code]
    name = name_of(table, kit, local)
    if local.exhausted:
        yield Step("turn.local", None, "{0} is exhausted, and misses its turn.", (name,))
        return
    local.exhausted = True
    if card.turn:
        yield Step(
            "turn.local", None, "{0} makes no attack: the card's text applies instead.", (name,)
        )
        yield from resolve(state, kit, card.turn, card_source(kit, card.code, "turn.local", local))
    elif target := opponent(table, local):
        yield from attack(state, kit, local, target)
    else:
        yield Step(
            "local.target", None, "{0} has no Trooper in the Combat Zone to attack.", (name,)
        )


def _roll_timeline(state: State, kit: Kit) -> Flow:
    table, price = state.table, kit.mission.rules.reroll_cost
    rule, lead = "timeline.roll", "The Timeline die shows {0}: {1}."
    while True:
        table.slot = TIMELINE_FACES[state.rng.roll(len(TIMELINE_FACES)) - 1]
        filled = table.slot <= len(table.timeline)
        coming = kit.name(table.timeline[table.slot - 1]) if filled else "an empty slot"
        yield Step(rule, PLAYER, lead, (table.slot, coming, time_tokens(price), table.tokens))
        if table.tokens < price:
            return
        rule, prompt = "timeline.reroll", "The die picks {0}. Rewind time? You have {1}."
        args = (coming, time_tokens(table.tokens))
        if (yield Choice(rule, PLAYER, "reroll", prompt, [("keep",), ("reroll",)], args)) == (
            "keep",
        ):
            return
        table.tokens -= price
        lead = "{who} pays {2} to reroll, leaving {3}. The Timeline die shows {0}: {1}."


def _come_into_play(state: State, kit: Kit, code: str) -> Flow:
    table, card, rule = state.table, kit.cards[code], "timeline.enter"
    if card.type in OPPONENTS:
        yield from bring_in(state, kit, code, rule)
    elif card.type == "attachment":
        bearer = next((u for u in present(table.locals) if card.fits(kit.cards[u.code])), None)
        if bearer is None:
            table.local_discard.append(code)
            yield Step(rule, None, "No Local can hold {0}, so it is discarded.", (card.name,))
            return
        bearer.attached.append(state.new_unit(code, local=True))
        yield Step(rule, None, "{0} is attached to {1}.", (card.name, name_of(table, kit, bearer)))
        yield from piles.announce(kit, code)
    else:
        table.events.append(event := state.new_unit(code, local=True))
        event.fresh = True
        yield Step(rule, None, "The Event {0} comes into play.", (card.name,))
        yield from actions.run_event(state, kit, event, rule)


def _discard_old_events(table: Table, kit: Kit) -> Flow:
    for event in list(table.events):
        name = kit.name(event.code)
        if event.fresh:
            event.fresh = False
            yield Step("event.duration", None, "{0} has only just arrived, and stays.", (name,))
        else:
            table.events.remove(event)
            piles.discard_pile(table, event).append(event.code)
            yield Step("event.duration", None, "{0} ends, and is discarded.", (name,))


def _ready_everything(table: Table, kit: Kit) -> Flow:
    for trooper in squad(table):
        yield from discard_spent(table, kit, trooper)
    exhausted = sum(unit.exhausted for unit in in_play(table))
    for unit in in_play(table):
        unit.exhausted, unit.charges = False, []
    text = "{0} readied." if exhausted else "No card is exhausted, so none needs readying."
    if table.boosts:
        text += " The unused bonus is lost."
    table.boosts, table.era_face = [], ""
    yield Step("turn.end", None, text, (Many(exhausted, "card is", "cards are"),))


STAGES: dict[Stage, tuple[str, Callable[[State, Kit], Flow]]] = {
    "squad": (SET_UP, setup.starting_troopers),
    "hand": (SET_UP, setup.starting_hand),
    "era": (SET_UP, setup.starting_locals),
    "draw": ("Draw", draw_phase),
    "action": ("Action", action_phase),
    "play": ("Action", actions.play),
    "local": ("Local", local_phase),
    "timeline": ("Timeline", timeline_phase),
    "end": ("End of Round", end_of_round),
}
