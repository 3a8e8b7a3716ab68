"""Runs the vocabulary of `definitions.Effect`: one function for each verb."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from games.engine.events import Asking, Choice, Flow, Many, Step
from games.troopers.definitions import GROUPS, OPPONENTS, Effect, Verb
from games.troopers.engine import rows
from games.troopers.engine.combat import hurt
from games.troopers.engine.kit import Kit
from games.troopers.engine.piles import announce, clear_timeline, deal_timeline, draw
from games.troopers.engine.rows import name_of, present, squad
from games.troopers.engine.state import PLAYER, State, Table, Unit
from games.troopers.engine.values import health_left
from games.troopers.text import lasting_text, time_tokens


class Source(Struct, frozen=True):
    """Where an effect comes from: a card, or with no `code` the mission."""

    name: str
    rule: str
    code: str = ""
    unit: Unit | None = None  # what "self" means


def card_source(kit: Kit, code: str, rule: str, unit: Unit | None = None) -> Source:
    return Source(kit.name(code), rule, code, unit)


def resolve(state: State, kit: Kit, effects: Sequence[Effect], source: Source) -> Flow:
    """Does as much of each effect as can be done."""
    table = state.table
    for effect in effects:
        if effect.if_outnumbered and not rows.is_outnumbered(table):
            continue
        if not _can_affect(state, kit, effect, source.unit):
            yield Step(source.rule, None, "{0}: {1}.", (source.name, _IN_VAIN[effect.do]))
        elif effect.target is None:
            yield from _ON_TABLE[effect.do](state, kit, effect.amount, source)
        else:
            chosen = targets(table, effect, source.unit)
            if effect.target not in GROUPS:
                prompt = _PROMPTS[effect.do]
                one = yield from pick(chosen, effect.do, source.rule, prompt, source.name)
                chosen = [one]
            for unit in chosen:
                yield from _ON_CHARACTER[effect.do](state, kit, effect.amount, source, unit)


def can_use(state: State, kit: Kit, effects: Sequence[Effect], user: Unit | None = None) -> bool:
    return any(_can_affect(state, kit, effect, user) for effect in effects)


def pick(units: Sequence[Unit], kind: str, rule: str, prompt: str, name: str) -> Asking[Unit]:
    """The player's choice among these characters. There is nothing to ask about a single one."""
    if len(units) == 1:
        return units[0]
    _, number = yield Choice(rule, PLAYER, kind, prompt, [(kind, u.id) for u in units], (name,))
    return next(unit for unit in units if unit.id == number)


def targets(table: Table, effect: Effect, user: Unit | None) -> list[Unit]:
    """The characters that the effect reaches and would change."""
    match effect.target:
        case "trooper" | "other_trooper":
            reached = [u for u in squad(table) if effect.target == "trooper" or u is not user]
        case "fighter" | "fighters":
            reached = present(table.troopers)
        case "local" | "locals":
            reached = present(table.locals)
        case "nearby_trooper" | "nearby_troopers":
            reached = rows.zone_mates(table, user) if user else []
        case _:
            reached = [user] if user else []
    match effect.do:
        case "heal":
            return [unit for unit in reached if unit.damage]
        case "ready" | "exhaust":
            return [unit for unit in reached if unit.exhausted == (effect.do == "ready")]
    return reached


def bring_in(state: State, kit: Kit, code: str, rule: str, lead: str = "") -> Flow:
    """A Local joins the right-hand end of its row."""
    row = state.table.locals
    row.append(state.new_unit(code, local=True))
    text = "{0}{1} enters the Combat Zone, in place {2} of the Locals' row."
    yield Step(rule, None, text, (lead, kit.name(code), len(row)))
    yield from announce(kit, code)


def advance(table: Table, kit: Kit, trooper: Unit, rule: str) -> Flow:
    rows.leave(table, trooper)
    table.troopers.append(trooper)
    text = "{0} moves to the Combat Zone, in place {1} of the Troopers' row."
    yield Step(rule, PLAYER, text, (kit.name(trooper.code), len(table.troopers)))


def withdraw(table: Table, kit: Kit, trooper: Unit) -> Flow:
    name, place = name_of(table, kit, trooper), table.troopers.index(trooper)
    rows.leave(table, trooper)
    table.deployed.append(trooper)
    gap = ", leaving a gap until the round ends." if place < len(table.troopers) else "."
    yield Step("engage.withdraw", PLAYER, "{0} withdraws to the Deploy Zone" + gap, (name,))


def arrive(table: Table, kit: Kit) -> Flow:
    """Says which Location now applies."""
    here = kit.cards[table.locations[0]]
    text = "The squad is now at {0}, where {1}." if here.lasting else "The squad is now at {0}."
    yield Step("mission.locations", None, text, (here.name, lasting_text(here)))
    yield from announce(kit, here.code)


def _can_affect(state: State, kit: Kit, effect: Effect, user: Unit | None) -> bool:
    table = state.table
    if effect.target:
        return bool(targets(table, effect, user))
    match effect.do:
        case "lose":
            return table.tokens > 0
        case "draw":
            return bool(state.deck or table.discard)
        case "search":
            return bool(state.deck)
        case "beside":
            return len(squad(table)) > 1
        case "setback":
            return table.stealth_tokens > 0
        case "redeal":
            return bool(table.timeline)
        case "wake":
            return any(kit.cards[code].type in OPPONENTS for code in table.local_discard)
        case "travel":
            return len(table.locations) > 1
    return True


def _gain(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    state.table.tokens += amount
    args = (source.name, time_tokens(amount), state.table.tokens)
    yield Step("tokens.dial", PLAYER, "{0}: {who} gains {1}, and the dial shows {2}.", args)


def _lose(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    lost = min(amount, state.table.tokens)
    state.table.tokens -= lost
    args = (source.name, time_tokens(lost), state.table.tokens)
    yield Step("tokens.dial", PLAYER, "{0}: {who} loses {1}, and the dial shows {2}.", args)


def _draw(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    yield from draw(state, kit, amount, source.rule)


def _search(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    options = [("take", code) for code in sorted(set(state.deck))]
    prompt = "{0}: take which card from your deck?"
    _, code = yield Choice(source.rule, PLAYER, "take", prompt, options, (source.name,))
    state.deck.remove(code)
    state.table.hand.append(code)
    state.rng.shuffle(state.deck)
    text = "{who} takes a card from the Trooper Deck, then shuffles it."
    secret = "{who} takes {0} from the Trooper Deck, then shuffles it."
    yield Step(source.rule, PLAYER, text, (kit.name(code),), secret)


def _boost(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    state.table.boosts.append((source.code, amount))
    text = "{0}: the next Attack or Stealth action this round gets +{1}."
    yield Step(source.rule, PLAYER, text, (source.name, amount))


def _advance(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    assert source.unit
    yield from advance(state.table, kit, source.unit, source.rule)


def _beside(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    table, unit = state.table, source.unit
    assert unit
    options = [(side, u.id) for u in present(table.troopers) for side in ("left", "right")]
    options += [("beside", u.id) for u in table.deployed if u is not unit]
    side, number = options[0]
    if len(options) > 1:
        prompt = "Put {0} beside which Trooper?"
        side, number = yield Choice(source.rule, PLAYER, "place", prompt, options, (source.name,))
    neighbour = rows.unit_by_id(table, number)
    rows.leave(table, unit)
    if side == "beside":
        table.deployed.insert(table.deployed.index(neighbour) + 1, unit)
        text = "{0} stands beside {2} in the Deploy Zone."
    else:
        rows.squeeze_in(table.troopers, unit, neighbour, side)
        text = "{0} goes to the {1} of {2} in the Combat Zone, still ready."
    yield Step(source.rule, PLAYER, text, (source.name, side, name_of(table, kit, neighbour)))


def _setback(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    table = state.table
    lost = min(amount, table.stealth_tokens)
    table.stealth_tokens -= lost
    card, tokens = kit.name(kit.mission.goal.card), Many(lost, "Stealth token")
    text = "{0}: {1} loses {2}, and has {3}."
    yield Step(source.rule, None, text, (source.name, card, tokens, table.stealth_tokens))


def _redeal(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    yield from clear_timeline(state, kit)
    yield from deal_timeline(state, kit, "timeline.refill")


def _wake(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    pile = state.table.local_discard
    top = max(index for index, code in enumerate(pile) if kit.cards[code].type in OPPONENTS)
    yield from bring_in(state, kit, pile.pop(top), "defeat.locals", f"{source.name}: ")


def _travel(state: State, kit: Kit, amount: int, source: Source) -> Flow:
    locations = state.table.locations
    locations.append(locations.pop(0))
    yield from arrive(state.table, kit)


def _charge(state: State, kit: Kit, amount: int, source: Source, unit: Unit) -> Flow:
    unit.charges.append((source.code, amount))
    args = (source.name, name_of(state.table, kit, unit), amount)
    yield Step(source.rule, PLAYER, "{0}: {1} gets +{2} attack this round.", args)


def _heal(state: State, kit: Kit, amount: int, source: Source, unit: Unit) -> Flow:
    healed = min(amount, unit.damage)
    unit.damage -= healed
    args = (source.name, name_of(state.table, kit, unit), healed, health_left(kit, unit))
    yield Step("keyword.heal", None, "{0}: {1} heals {2} damage, with {3} health left.", args)


def _damage(state: State, kit: Kit, amount: int, source: Source, unit: Unit) -> Flow:
    rule = "defeat.health" if unit.local else "local.assign-damage"
    yield from hurt(state, kit, unit, amount, source.name, rule)


def _ready(state: State, kit: Kit, amount: int, source: Source, unit: Unit) -> Flow:
    unit.exhausted = False
    args = (source.name, name_of(state.table, kit, unit))
    yield Step("action.exhaust", PLAYER, "{0}: {1} is ready, and may act again.", args)


def _exhaust(state: State, kit: Kit, amount: int, source: Source, unit: Unit) -> Flow:
    unit.exhausted = True
    args = (source.name, name_of(state.table, kit, unit))
    yield Step("action.exhaust", None, "{0}: {1} is exhausted.", args)


def _withdraw(state: State, kit: Kit, amount: int, source: Source, unit: Unit) -> Flow:
    yield from withdraw(state.table, kit, unit)


_ON_TABLE: dict[Verb, Callable[[State, Kit, int, Source], Flow]] = {
    "gain": _gain,
    "lose": _lose,
    "draw": _draw,
    "search": _search,
    "boost": _boost,
    "advance": _advance,
    "beside": _beside,
    "setback": _setback,
    "redeal": _redeal,
    "wake": _wake,
    "travel": _travel,
}
_ON_CHARACTER: dict[Verb, Callable[[State, Kit, int, Source, Unit], Flow]] = {
    "charge": _charge,
    "heal": _heal,
    "damage": _damage,
    "ready": _ready,
    "exhaust": _exhaust,
    "withdraw": _withdraw,
}
_PROMPTS = {
    "charge": "{0}: who gets the bonus?",
    "heal": "{0}: heal whom?",
    "damage": "{0}: who takes the damage?",
    "ready": "{0}: ready which Trooper?",
    "exhaust": "{0}: exhaust which Local?",
    "withdraw": "{0}: who withdraws?",
}
_IN_VAIN = {
    "lose": "the dial is at 0, so no Time Token is lost",
    "draw": "no cards are left to draw",
    "search": "the Trooper Deck is empty",
    "beside": "no other Trooper is in play to stand beside",
    "setback": "the mission card has no Stealth token to lose",
    "redeal": "the Timeline is empty",
    "wake": "no Local is in the Local Discard pile",
    "travel": "there is no other Location to move on to",
    "charge": "nobody is there to get the bonus",
    "heal": "nobody has damage to heal",
    "damage": "nobody is there to take the damage",
    "ready": "nobody is exhausted",
    "exhaust": "nobody is ready",
    "withdraw": "nobody is in the Combat Zone",
}
