"""The Action Phase: playing cards, the Debate Stack, abilities and rearranging."""

from games.engine.asking import may
from games.engine.events import Asking, Choice, Flow, Many, Option, Step, ask
from games.tbdtcg.definitions import ALIGNED, Card
from games.tbdtcg.engine import capital
from games.tbdtcg.engine.asking import DONE, chosen, named, pick_unit
from games.tbdtcg.engine.effects import Source, resolve
from games.tbdtcg.engine.settle import refresh, settle
from games.tbdtcg.engine.state import (
    ENGAGEMENT,
    Aligned,
    Cards,
    Debated,
    Player,
    Row,
    Side,
    State,
    Unit,
)

ROWS: dict[Row, str] = {"agents": "Agent Row", "institutions": "Institution Row"}
UNREAD = "{0} has no definition here, so it plays by its type and numbers alone, without its text."


def action_phase(state: State, cards: Cards) -> Flow:
    """One action, or the end of the phase."""
    player = state.player
    if not state.opened:
        state.opened = True
        text = "{who} begins the Action Phase with {0} Capital and {1} in hand."
        yield Step(
            "turn.action", player.seat, text, (player.reserve, Many(len(player.hand), "card"))
        )
    prompt = "You have {0} Capital. What do you do?"
    options = _actions(player, cards)
    option = yield Choice("turn.action", player.seat, "action", prompt, options, (player.reserve,))
    if option == DONE:
        state.begin(ENGAGEMENT)
    elif option[0] == "play":
        yield from _play(state, cards, cards[option[1]])
    elif option[0] == "use":
        yield from _activate(state, cards, chosen(player.units, option))
    else:
        yield from _rearrange(state, cards, option[1])


def hosts(side: Side, card: Card) -> list[Unit]:
    return side.institutions if card.type == "policy" else side.leader_zone + side.agents


def _affordable(player: Player, cards: Cards) -> list[Card]:
    held = (cards[code] for code in dict.fromkeys(player.hand))
    return [card for card in held if card.cost <= player.reserve]


def _actions(player: Player, cards: Cards) -> list[Option]:
    options: list[Option] = [
        ("play", card.code)
        for card in _affordable(player, cards)
        if not card.only_answers and (card.type not in ALIGNED or hosts(player, card))
    ]
    for unit in player.units:
        ability = cards[unit.code].ability
        if ability and ability.cost <= player.reserve and not (unit.suppressed or unit.used):
            options.append(("use", unit.id))
    options += [("rearrange", row) for row in ROWS if len(player.row(row)) > 1]
    return [*options, DONE]


def _play(state: State, cards: Cards, card: Card) -> Flow:
    player = state.player
    if card.type == "event":
        yield from _debate(state, cards, card)
        return
    unit = yield from (_align if card.type in ALIGNED else _deploy)(state, cards, card)
    if card.unread:
        yield Step("deck.practice-set", player.seat, UNREAD, (card.name,))
    yield from resolve(Source(state, cards, player, card.name, unit), card.on_play)
    yield from settle(state, cards)


def _pay_for(state: State, player: Player, card: Card) -> None:
    player.hand.remove(card.code)
    capital.pay(state, player, card.cost)


def _deploy(state: State, cards: Cards, card: Card) -> Asking[Unit]:
    player = state.player
    row: Row = "institutions" if card.type == "institution" else "agents"
    zone, zone_name = player.row(row), ROWS[row]
    if card.type == "agent-plus" and len(player.leader_zone) == 1:
        zones = [("zone", "agents"), ("zone", "leader")]
        prompt = "Where does {0} stand?"
        option = yield Choice("card.agent-plus", player.seat, "zone", prompt, zones, (card.name,))
        if option[1] == "leader":
            zone, zone_name = player.leader_zone, "Leader Zone"
    _pay_for(state, player, card)
    unit = Unit(state.new_id(), card.code, card.type, player.seat, card.strength)
    zone.append(unit)
    refresh(player, cards)
    text = "{who} Pays {0} and plays {1} to the {2}, with {3} {4}."
    args = (card.cost, card.name, zone_name, unit.strength, unit.strength_name)
    yield Step("action.play", player.seat, text, args)
    return unit


def _align(state: State, cards: Cards, card: Card) -> Asking[Unit]:
    player, rule = state.player, f"card.{card.type}"
    prompt = "Align {0} to which card?"
    host = yield from pick_unit(
        rule, player.seat, "align", prompt, hosts(player, card), card.name, card.code
    )
    _pay_for(state, player, card)
    host.aligned.append(Aligned(state.new_id(), card.code))
    refresh(player, cards)
    text = "{who} Pays {0} and aligns {1} to {2}, which has {3} {4}."
    args = (card.cost, card.name, cards[host.code].name, host.strength, host.strength_name)
    yield Step(rule, player.seat, text, args)
    return host


def _debate(state: State, cards: Cards, card: Card) -> Flow:
    played: tuple[Player, Card] | None = (state.player, card)
    while played:
        player, card = played
        _pay_for(state, player, card)
        state.stack.append(Debated(state.new_id(), card.code, player.seat))
        text = "{who} Pays {0} and puts {1} on the Debate Stack."
        yield Step("card.event", player.seat, text, (card.cost, card.name))
        played = yield from _answer(state, cards, player, card)
    while state.stack:
        event = state.stack[-1]
        player, card = state.players[event.seat], cards[event.code]
        yield Step("zone.debate-stack", player.seat, "{who}'s {0} resolves.", (card.name,))
        if card.unread:
            yield Step("deck.practice-set", player.seat, UNREAD, (card.name,))
        yield from resolve(Source(state, cards, player, card.name), card.on_play)
        if not player.out:
            player.discard.append(state.stack.pop().code)
    yield Step("card.event", None, "The Debate Stack is empty, and its Events are discarded.")


def _answer(
    state: State, cards: Cards, speaker: Player, top: Card
) -> Asking[tuple[Player, Card] | None]:
    rule = "zone.debate-stack"
    for player in state.opponents(speaker):
        options = [("play", c.code) for c in _affordable(player, cards) if c.type == "event"]
        # Anyone who might hold an answer is asked, or the pause would give their hand away.
        if player.hand and (player.reserve or state.discreet or _any_free_event(cards)):
            prompt = "Do you answer {0} with an Event?"
            choice = Choice(rule, player.seat, "answer", prompt, options, (top.name,))
            if option := (yield from may(choice, DONE, even_if_empty=True)):
                return player, cards[option[1]]
        yield Step(rule, player.seat, "{who} does not answer {0}.", (top.name,))
    return None


def _any_free_event(cards: Cards) -> bool:
    return any(card.type == "event" and not card.cost for card in cards.definitions.values())


def _activate(state: State, cards: Cards, unit: Unit) -> Flow:
    player, card = state.player, cards[unit.code]
    assert card.ability
    unit.used = True
    capital.pay(state, player, card.ability.cost)
    text = "{who} Pays {1} and activates {0}." if card.ability.cost else "{who} activates {0}."
    yield Step("action.abilities", player.seat, text, (card.name, card.ability.cost))
    yield from resolve(Source(state, cards, player, card.name, unit), card.ability.effects)


def _rearrange(state: State, cards: Cards, key: Row) -> Flow:
    player, rule = state.player, "action.rearrange"
    row = player.row(key)
    unit = yield from pick_unit(rule, player.seat, "move", "Move which card?", row)
    place = row.index(unit)
    options = [("left", other.id) for other in row[:place]]
    options += [("right", other.id) for other in row[place + 1 :]]
    name = cards[unit.code].name
    option = yield from ask(Choice(rule, player.seat, "place", "Move {0} where?", options, (name,)))
    new_place = row.index(chosen(row, option))
    row.insert(new_place, row.pop(place))
    refresh(player, cards)
    text = "{who} rearranges the {0}: {1}."
    yield Step(rule, player.seat, text, (ROWS[key], named(cards, row)))
    yield from settle(state, cards)
