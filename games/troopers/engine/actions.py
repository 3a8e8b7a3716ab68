"""The Action Phase, one play at a time."""

from collections.abc import Iterator

from games.engine.events import Choice, Flow, Option, Step
from games.troopers.definitions import Definition
from games.troopers.engine import combat, effects, moves
from games.troopers.engine.box import Kit
from games.troopers.engine.effects import can_use, card_source, resolve
from games.troopers.engine.piles import announce, discard_pile
from games.troopers.engine.rows import bearer_of, name_of, opponent, squad, unit_by_id
from games.troopers.engine.state import PLAYER, State, Table, Unit
from games.troopers.engine.values import cost, is_protected
from games.troopers.wording import lasting_text, time_tokens

MAX_PLAYS = 100


def play(state: State, kit: Kit) -> Flow:
    table = state.table
    state.plays += 1
    if state.plays > MAX_PLAYS:
        state.stage = "local"
        yield Step("turn.action", PLAYER, "The Action Phase ends after {0} plays.", (MAX_PLAYS,))
        return
    if urgent := [code for code in dict.fromkeys(table.hand) if kit.cards[code].immediately]:
        yield from _immediately(state, kit, urgent)
        return
    prompt = "You have {0}. What do you do?"
    options = [*_trooper_options(state, kit), *_hand_options(state, kit), ("end",)]
    match (
        yield Choice("turn.action", PLAYER, "play", prompt, options, (time_tokens(table.tokens),))
    ):
        case ("cash", code):
            yield from _cash(table, kit, code)
        case ("deploy", code):
            yield from _deploy(state, kit, kit.cards[code])
        case ("discard", code):
            yield from discard(table, kit, code, "action.discard")
        case ("use", number):
            yield from _use(state, kit, unit_by_id(table, number))
        case (action, number):
            yield from _act(state, kit, action, unit_by_id(table, number))
        case _:
            state.stage = "local"
            yield Step("turn.action", PLAYER, "{who} ends the Action Phase.")


def discard(table: Table, kit: Kit, code: str, rule: str) -> Flow:
    table.hand.remove(code)
    table.discard.append(code)
    yield Step(rule, PLAYER, "{who} discards {0}.", (kit.name(code),))


def run_event(state: State, kit: Kit, event: Unit, rule: str) -> Flow:
    """An Event lies in play while it resolves, and stays there only if it lasts."""
    table, card = state.table, kit.cards[event.code]
    yield from announce(kit, card.code)
    yield from resolve(state, kit, card.played, card_source(kit, card.code, rule))
    if card.lasting:
        text = "{0} stays in play until the end of round {1}: {2}."
        last = state.round + event.fresh
        yield Step("event.duration", None, text, (card.name, last, lasting_text(card)))
    else:
        table.events.remove(event)
        discard_pile(table, event).append(card.code)
        yield Step("event.play", None, "{0} is over, and is discarded.", (card.name,))


def bearers(table: Table, kit: Kit, attachment: Definition) -> list[Unit]:
    return [unit for unit in squad(table) if attachment.fits(kit.cards[unit.code])]


def _trooper_options(state: State, kit: Kit) -> Iterator[Option]:
    table = state.table
    for trooper in squad(table):
        if not trooper.exhausted:
            if local := opponent(table, trooper):
                if not is_protected(table, kit, local):
                    yield "attack", trooper.id
                if not local.exhausted:
                    yield "sneak", trooper.id
            if combat.can_search(table, kit):
                yield "search", trooper.id
            if can_use(state, kit, kit.cards[trooper.code].action, trooper):
                yield "special", trooper.id
            yield "move", trooper.id
        for item in trooper.attached:
            if not item.exhausted and can_use(state, kit, kit.cards[item.code].action, trooper):
                yield "use", item.id


def _hand_options(state: State, kit: Kit) -> Iterator[Option]:
    cards = [kit.cards[code] for code in dict.fromkeys(state.table.hand)]
    others = [card for card in cards if card.type != "time-token"]
    yield from (("cash", card.code) for card in cards if card.type == "time-token")
    yield from (("deploy", card.code) for card in others if _can_deploy(state, kit, card))
    yield from (("discard", card.code) for card in others)


def _can_deploy(state: State, kit: Kit, card: Definition) -> bool:
    if cost(state.table, kit, card.code).total > state.table.tokens:
        return False
    if card.type == "attachment":
        return bool(bearers(state.table, kit, card))
    if card.type == "event" and card.played and not card.lasting:
        return can_use(state, kit, card.played)
    return True


def _immediately(state: State, kit: Kit, urgent: list[str]) -> Flow:
    table, rule, code = state.table, "action.immediately", urgent[0]
    if len(urgent) > 1:
        prompt = "Which Immediately card comes first?"
        _, code = yield Choice(rule, PLAYER, "first", prompt, [("first", c) for c in urgent])
    card = kit.cards[code]
    price = time_tokens(card.price)
    if card.price:
        if card.price > table.tokens or not can_use(state, kit, card.played):
            table.hand.remove(code)
            table.discard.append(code)
            why = "the dial shows {2}" if card.price > table.tokens else "it has nothing to affect"
            text = "{0} must be used at once for {1}, but " + why + ", so it is discarded."
            yield Step(rule, PLAYER, text, (card.name, price, table.tokens))
            return
        prompt, options = "{0} must be used now, or discarded.", [("pay", code), ("discard", code)]
        answer, _ = yield Choice(rule, PLAYER, "price", prompt, options, (card.name,))
        if answer == "discard":
            yield from discard(table, kit, code, rule)
            return
    table.tokens -= card.price
    table.hand.remove(code)
    table.events.append(event := state.new_unit(code))
    text = "{0} is an Immediately card, so it comes before anything else."
    if card.price:
        text = "{who} pays {1} to use {0} at once, and the dial shows {2}."
    yield Step(rule, PLAYER, text, (card.name, price, table.tokens))
    yield from run_event(state, kit, event, rule)


def _cash(table: Table, kit: Kit, code: str) -> Flow:
    gained = kit.cards[code].stats.get("tokens", 0)
    table.hand.remove(code)
    table.discard.append(code)
    table.tokens += gained
    text = "{who} discards {0} to gain {1}, and the dial shows {2}."
    yield Step("tokens.gain", PLAYER, text, (kit.name(code), time_tokens(gained), table.tokens))
    yield from announce(kit, code)


def _deploy(state: State, kit: Kit, card: Definition) -> Flow:
    table, bearer = state.table, None
    if card.type == "attachment":
        fitting, prompt = bearers(table, kit, card), "Attach {0} to whom?"
        bearer = yield from effects.pick(fitting, "attach", "attachment.attach", prompt, card.name)
    price = cost(table, kit, card.code)
    table.tokens -= price.total
    table.hand.remove(card.code)
    unit = state.new_unit(card.code)
    paid = " for {1}{2}, and the dial shows {3}."
    args = (card.name, time_tokens(price.total), price.working, table.tokens)
    if bearer:
        bearer.attached.append(unit)
        text = "{who} attaches {0} to {4}" + paid
        yield Step("attachment.attach", PLAYER, text, (*args, name_of(table, kit, bearer)))
        yield from announce(kit, card.code)
    elif card.type == "trooper":
        table.deployed.append(unit)
        yield Step("action.deploy", PLAYER, "{who} deploys {0}" + paid, args)
        yield from announce(kit, card.code)
        source = card_source(kit, card.code, "trait.when-played", unit)
        yield from resolve(state, kit, card.played, source)
    else:
        table.events.append(unit)
        yield Step("event.play", PLAYER, "{who} plays {0}" + paid, args)
        yield from run_event(state, kit, unit, "event.play")


def _use(state: State, kit: Kit, item: Unit) -> Flow:
    table, card, rule = state.table, kit.cards[item.code], "attachment.use"
    bearer = bearer_of(table, item)
    item.exhausted = True
    text = "{0} uses {1}, which takes no action."
    yield Step(rule, PLAYER, text, (name_of(table, kit, bearer), card.name))
    yield from resolve(state, kit, card.action, card_source(kit, card.code, rule, bearer))
    if card.spent == "at_once":
        yield from combat.discard_used(table, kit, bearer, item)


def _act(state: State, kit: Kit, action: str, trooper: Unit) -> Flow:
    """A Trooper's one action."""
    table, card = state.table, kit.cards[trooper.code]
    trooper.exhausted = True
    local = opponent(table, trooper)
    if action == "attack" and local:
        yield from combat.attack(state, kit, trooper, local)
    elif action == "sneak" and local:
        yield from combat.sneak(state, kit, trooper, local)
    elif action == "search":
        yield from combat.search(state, kit, trooper)
    elif action == "special":
        rule, trait = "trait.exhaust", card.trait or "a Special Action"
        yield Step(rule, PLAYER, "{0} is exhausted to use {1}.", (card.name, trait))
        yield from resolve(state, kit, card.action, card_source(kit, card.code, rule, trooper))
    elif trooper in table.deployed:
        yield from moves.advance(table, kit, trooper, "action.move")
    else:
        yield from moves.withdraw(table, kit, trooper)
