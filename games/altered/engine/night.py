"""The Night: Rest, Clean-up and the victory check."""

from games.altered.definitions import USUAL_LIMIT
from games.altered.engine.changes import RULES_5
from games.altered.engine.moves import send
from games.altered.engine.queries import amount, covers, in_force, rules_for, rules_on
from games.altered.engine.replacing import still_leaving
from games.altered.engine.resolving import settle
from games.altered.engine.state import NOWHERE, STEPS_TO_MEET, Card, State
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import at_phase
from games.engine.base import Result
from games.engine.events import Choice, Flow, Step, Who


def night(table: Table) -> Flow:
    state = table.state
    state.phase, state.upcoming = "Night", "morning"
    if "night" in table.library.listeners:
        at_phase(table, "night")
        yield from settle(table)
    yield from _rest(table)
    yield from settle(table)
    if crowded := _over_the_limits(table):
        yield from _clean_up(table, crowded)
        yield from settle(table)
    state.uses = {}
    for player in table.players:
        player.lasting.clear()
    yield _check_victory(state)


def _rest(table: Table) -> Flow:
    state, kinds = table.state, table.kinds
    leaving: list[Card] = []
    staying: list[Card] = []
    granted = "eternal" in table.library.auras
    for seat in state.in_order():
        for card in table.players[seat].expedition:
            kind = kinds[card.kind]
            if not kind.is_character:
                stays = not state.expeditions[card.place].moved
            else:
                stays = card.anchored or card.asleep
                if not stays and (granted or kind.own_rules):
                    stays = bool(rules_on(table, "eternal", card))
            (staying if stays else leaving).append(card)
    if table.library.replaces_leaving:
        leaving = yield from still_leaving(table, leaving, "reserve")
    if leaving:
        yield from send(table, leaving, "reserve", "night.rest", "Rest: ")
    for card in staying:
        yield _stay(table, card)
    for expedition in state.expeditions:
        expedition.ascended = expedition.halted = expedition.moved = False
        expedition.outcome = ""
    for seat, player in enumerate(table.players):
        for each in player.lasting:
            if each.effect.do == "after_rest":
                card = _after_rest(table, each.source)
                table.waiting.append(Cause(card, seat, card, each.effect.parts))


def _after_rest(table: Table, source: Card) -> Card:
    """The card of which `source` is a copy, if it hasn't changed zone since."""
    if table.state.follows(RULES_5):
        for seat in (0, 1):
            for card in table.zone(seat, source.zone):
                if card.id == source.id:
                    return card
    source.gone = True
    return source


def _stay(table: Table, card: Card) -> Step:
    if card.asleep:
        rule, text = "status.asleep", "Rest: {0} stays in its Expedition, and wakes up."
    elif card.anchored:
        rule, text = "status.anchored", "Rest: {0} stays in its Expedition, and loses Anchored."
    elif table.kinds[card.kind].is_character:
        rule, text = "keyword.eternal", "Rest: {0} is Eternal, and stays in its Expedition."
    else:
        rule, text = "card.gear", "Rest: {0} stays, as its Expedition didn't move forward."
    card.anchored = card.asleep = False
    return Step(rule, card.seat, text, (table.name(card),))


def limits(table: Table, seat: int) -> tuple[int, int]:
    """How many cards a player may keep overnight in Reserve and among Landmarks."""
    hero = table.players[seat].hero
    reserve, landmarks = table.kinds[hero[0].kind].limits if hero else (USUAL_LIMIT, USUAL_LIMIT)
    if "reserve_limit" in table.library.auras:
        reserve = _changed_limit(table, seat, "reserve_limit", reserve)
    if "landmark_limit" in table.library.auras:
        landmarks = _changed_limit(table, seat, "landmark_limit", landmarks)
    return reserve, landmarks


def _changed_limit(table: Table, seat: int, rule: str, limit: int) -> int:
    for cause, passive in in_force(table, rule):
        if cause.seat == seat or passive.what == "each":
            limit = amount(table, cause, passive.n) + (0 if passive.what == "set" else limit)
    return max(0, limit)


def _over_the_limits(table: Table) -> list[tuple[int, list[Card]]]:
    """Each zone that holds too many cards, with its limit. The first player's come first."""
    crowded = []
    for seat in table.state.in_order():
        player = table.players[seat]
        reserve_limit, landmark_limit = limits(table, seat)
        if len(player.reserve) > reserve_limit:
            crowded.append((reserve_limit, player.reserve))
        if len(player.landmarks) > landmark_limit:
            crowded.append((landmark_limit, player.landmarks))
    return crowded


def _counted(table: Table, options: list[tuple[str, Card]]) -> int:
    """How many of the cards still on offer count towards their zone's limit."""
    if not table.library.has_uncounted or options[0][1].zone != "reserve":
        return len(options)
    cards = [card for _, card in options]
    left = [card for card in cards if card.exhausted or not _leaves_itself_out(table, card)]
    for cause, passive in rules_for(table, "uncounted", cards[0].seat):
        spared = [card for card in left if covers(table, cause, passive.cards, card)]
        left = [card for card in left if card not in spared[: passive.limit or None]]
    return len(left)


def _leaves_itself_out(table: Table, card: Card) -> bool:
    return "uncounted" in table.kinds[card.kind].own_rules


def _clean_up(table: Table, crowded: list[tuple[int, list[Card]]]) -> Flow:
    surplus: dict[str, list[Card]] = {"reserve": [], "landmarks": []}
    prompt = "You may keep {0} of the {1} cards in your {2}. Choose one to give up."
    for limit, cards in crowded:
        seat, zone, options = cards[0].seat, cards[0].zone, [("drop", card) for card in cards]
        while len(options) > limit and (kept := _counted(table, options)) > limit:
            args = (limit + len(options) - kept, len(options), zone.title())
            option = yield Choice("night.cleanup", seat, "drop", prompt, tuple(options), args)
            options.remove(option)
            surplus[zone].append(option[1])
    if cards := surplus["reserve"]:
        yield from send(table, cards, "discard", "night.cleanup", "Over the Reserve limit: ")
    if cards := surplus["landmarks"]:
        says = "Over the Landmark limit: "
        yield from send(table, cards, "discard", "night.cleanup", says, sacrifice=True)


def _lift_markers(state: State) -> None:
    """The regions leave the game, and a Hero takes back its own Terrain Markers."""
    state.markers = [marker for marker in state.markers if marker.seat != NOWHERE]
    for marker in state.markers:
        marker.region = NOWHERE


def _check_victory(state: State) -> Step:
    one, two = state.distance(0), state.distance(1)
    leader, best, other = (1, two, one) if two > one else (0, one, two)
    if best >= STEPS_TO_MEET and best > other:
        if other >= STEPS_TO_MEET:
            reason = f"Both players' Expeditions met, and {best} steps beat {other}."
            state.result = Result((leader,), reason)
            text = "Both players' Expeditions have met. {who} wins, with {0} steps against {1}."
            return Step("win.tie", leader, text, (best, other))
        state.result = Result((leader,), f"The Hero and Companion met on Day {state.round}.")
        text = "{who}'s Hero and Companion have met, with {0} steps against {1}. {who} wins."
        return Step("win.objective", leader, text, (best, other))
    if state.round >= state.last_day:
        reason = f"Day {state.round} was the last, and the steps stood at {best} to {other}."
        state.result = Result((leader,) if best > other else (), reason)
        ending = "{0} {who} wins." if best > other else "{0} The game is drawn."
        return Step("win.last-day", leader if best > other else None, ending, (reason,))
    if state.arena:
        return Step("win.arena-effects", None, "The Night ends, and the Arena awaits another Day.")
    if best >= STEPS_TO_MEET:
        state.arena = True
        _lift_markers(state)
        text = "Both players' Expeditions have met, with {0} steps each. All four enter the Arena."
        return Step("win.arena", None, text, (best,))
    text = "Nobody has won: {0} has {1} of the 7 steps, and {2} has {3}."
    return Step("night.victory", None, text, (Who(0), one, Who(1), two))
