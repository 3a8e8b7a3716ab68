"""What each verb of `definitions.Effect` does."""

from collections.abc import Callable

from msgspec import Struct

from games.engine.events import Choice, Flow, Many, Step, ask
from games.troopers.definitions import OPPONENTS, Verb
from games.troopers.engine import rows
from games.troopers.engine.box import Kit
from games.troopers.engine.combat import hurt
from games.troopers.engine.moves import advance, arrive, bring_in, withdraw
from games.troopers.engine.piles import clear_timeline, deal_timeline, draw
from games.troopers.engine.rows import name_of, present
from games.troopers.engine.state import PLAYER, State, Unit
from games.troopers.engine.values import health_left
from games.troopers.wording import time_tokens


class Source(Struct, frozen=True):
    """Where an effect comes from: a card, or with no `code` the mission."""

    name: str
    rule: str
    code: str = ""
    unit: Unit | None = None  # what "self" means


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
    prompt = "Put {0} beside which Trooper?"
    choice = Choice(source.rule, PLAYER, "place", prompt, options, (source.name,))
    side, number = yield from ask(choice)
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


ON_TABLE: dict[Verb, Callable[[State, Kit, int, Source], Flow]] = {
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
ON_CHARACTER: dict[Verb, Callable[[State, Kit, int, Source, Unit], Flow]] = {
    "charge": _charge,
    "heal": _heal,
    "damage": _damage,
    "ready": _ready,
    "exhaust": _exhaust,
    "withdraw": _withdraw,
}
