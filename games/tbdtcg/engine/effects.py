"""What each verb of the card vocabulary does. Choices are made as the effect resolves."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from games.engine.asking import pick_one
from games.engine.events import Asking, Choice, Flow, Many, Step, Who, ask
from games.tbdtcg.definitions import AGENTS, HOSTILE, Effect, Verb
from games.tbdtcg.engine import capital
from games.tbdtcg.engine.asking import pick_unit
from games.tbdtcg.engine.settle import card_names, decktrim, draw, refresh, settle
from games.tbdtcg.engine.state import Cards, Player, Side, State, Unit


class Source(Struct):
    """The card whose text is resolving. `unit` is that card, or the one it is aligned to."""

    state: State
    cards: Cards
    player: Player
    name: str
    unit: Unit | None = None

    def step(self, rule: str, text: str, *args: object, secret: str = "") -> Step:
        """In `text`, {0} is this card's name."""
        return Step(rule, self.player.seat, text, (self.name, *args), secret)

    def nothing(self, why: str) -> Step:
        return self.step("game.card-text", "{0}: {1}, so that part does nothing.", why)


def resolve(source: Source, effects: Sequence[Effect]) -> Flow:
    for effect in effects:
        if source.player.out:
            return
        yield from _VERBS[effect.do](source, effect)
        yield from settle(source.state, source.cards)


def reach(sides: Sequence[Side], seat: int, effect: Effect, this: Unit | None) -> list[Unit]:
    """The units that this effect could change."""
    if effect.on == "this":
        units = [this] if this else []
    elif effect.do in HOSTILE:
        units = [unit for side in sides if side.seat != seat for unit in side.of_kind(effect.on)]
    else:
        units = sides[seat].of_kind(effect.on)
    if effect.do == "restore":
        return [unit for unit in units if unit.lost]
    if effect.do == "weaken":
        return units
    return [unit for unit in units if unit.suppressed == (effect.do == "unsuppress")]


def _mint(source: Source, effect: Effect) -> Flow:
    minted = capital.mint(source.state, effect.amount)
    text = "{0}: {who} Mints {1} Capital. The Pool holds {2}."
    yield source.step("capital.mint", text, minted, source.state.pool)


def _burn(source: Source, effect: Effect) -> Flow:
    burned = capital.burn(source.state, effect.amount)
    text = "{0}: {who} Burns {1} Capital. The Pool holds {2}."
    yield source.step("capital.burn", text, burned, source.state.pool)


def _take(source: Source, effect: Effect) -> Flow:
    taken = capital.take(source.state, source.player, effect.amount)
    text = "{0}: {who} Takes {1} Capital and has {2}. The Pool holds {3}."
    yield source.step("capital.take", text, taken, source.player.reserve, source.state.pool)


def _steal(source: Source, effect: Effect) -> Flow:
    victim = yield from _opponent(source, effect, "capital.steal", "{0}: Steal {1} from whom?")
    stolen = capital.steal(source.player, victim, effect.amount)
    text = "{0}: {who} Steals {1} Capital from {2}, who has {3} left."
    yield source.step("capital.steal", text, stolen, Who(victim.seat), victim.reserve)


def _decktrim(source: Source, effect: Effect) -> Flow:
    prompt = "{0}: who suffers Decktrim {1}?"
    victim = yield from _opponent(source, effect, "keyword.decktrim", prompt)
    decktrim(victim, effect.amount)
    left = Many(len(victim.deck), "card")
    text = "{0}: {1} suffers Decktrim {2}, which leaves {3} in the deck."
    yield source.step("keyword.decktrim", text, Who(victim.seat), effect.amount, left)


def _opponent(source: Source, effect: Effect, rule: str, prompt: str) -> Asking[Player]:
    rivals = {("seat", each.seat): each for each in source.state.opponents(source.player)}
    return pick_one(rule, source.player.seat, effect.do, prompt, rivals, source.name, effect.amount)


def _draw(source: Source, effect: Effect) -> Flow:
    drawn = draw(source.player, effect.amount)
    args = (Many(len(drawn), "card"), card_names(source.cards, drawn))
    yield source.step(
        "game.card-text", "{0}: {who} draws {1}.", *args, secret="{0}: {who} draws {2}."
    )


def _recover(source: Source, effect: Effect) -> Flow:
    player, cards = source.player, source.cards
    options = [("card", code) for code in sorted(set(player.discard)) if cards[code].type in AGENTS]
    if not options:
        yield source.nothing("the discard pile holds no Agent")
        return
    prompt = "{0}: return which Agent to your hand?"
    _, code = yield from ask(
        Choice("game.card-text", player.seat, "recover", prompt, options, (source.name,))
    )
    player.discard.remove(code)
    player.hand.append(code)
    text = "{0}: {who} returns {1} from the discard pile to hand."
    yield source.step("game.card-text", text, cards[code].name)


def _cancel(source: Source, effect: Effect) -> Flow:
    stack = source.state.stack
    if len(stack) < 2:
        yield source.nothing("no Event is under it")
        return
    event = stack.pop(-2)
    source.state.players[event.seat].discard.append(event.code)
    text = "{0} cancels {1}'s {2}, which is discarded with no effect and no refund."
    yield source.step("zone.debate-stack", text, Who(event.seat), source.cards[event.code].name)


def _repeal(source: Source, effect: Effect) -> Flow:
    found = {
        aligned.id: (owner, unit, aligned)
        for owner in source.state.opponents(source.player)
        for unit in owner.units
        for aligned in unit.aligned
    }
    if not found:
        yield source.nothing("no opposing Movement or Policy is in play")
        return
    options = [("aligned", each) for each in found]
    prompt = "{0}: discard which Movement or Policy?"
    option = yield from ask(
        Choice("card.aligned", source.player.seat, "repeal", prompt, options, (source.name,))
    )
    owner, unit, aligned = found[option[1]]
    unit.aligned.remove(aligned)
    owner.discard.append(aligned.code)
    refresh(owner, source.cards)
    names = (source.cards[aligned.code].name, source.cards[unit.code].name)
    yield source.step("card.aligned", "{0}: {1} discards {2} from {3}.", Who(owner.seat), *names)


def _units(source: Source, effect: Effect, rule: str, prompt: str) -> Asking[list[Unit]]:
    seat = source.player.seat
    units = reach(source.state.players, seat, effect, source.unit)
    if not units:
        yield source.nothing(f"there is no card to {effect.do}")
    if effect.every or not units:
        return units
    return [
        (yield from pick_unit(rule, seat, effect.do, prompt, units, source.name, effect.amount))
    ]


def _weaken(source: Source, effect: Effect) -> Flow:
    for unit in (yield from _units(source, effect, "card.strength", "{0}: which card loses {1}?")):
        loss = min(effect.amount, unit.strength)
        unit.lost += loss
        yield _changed(source, unit, "loses", loss)


def _restore(source: Source, effect: Effect) -> Flow:
    prompt = "{0}: which card regains up to {1}?"
    for unit in (yield from _units(source, effect, "card.strength", prompt)):
        gain = min(effect.amount, unit.lost)
        unit.lost -= gain
        yield _changed(source, unit, "regains", gain)


def _changed(source: Source, unit: Unit, verb: str, amount: int) -> Step:
    name = source.cards[unit.code].name
    args = (Who(unit.seat), name, verb, amount, unit.strength_name, unit.strength)
    return source.step("card.strength", "{0}: {1}'s {2} {3} {4} {5} and has {6}.", *args)


def _turn(source: Source, effect: Effect) -> Flow:
    prompt = f"{{0}}: {effect.do} which card?"
    for unit in (yield from _units(source, effect, "card.suppression", prompt)):
        unit.suppressed = effect.do == "suppress"
        args = (Who(unit.seat), source.cards[unit.code].name, effect.do)
        yield source.step("card.suppression", "{0}: {1}'s {2} is {3}ed.", *args)


_VERBS: dict[Verb, Callable[[Source, Effect], Flow]] = {
    "mint": _mint,
    "burn": _burn,
    "take": _take,
    "steal": _steal,
    "draw": _draw,
    "decktrim": _decktrim,
    "recover": _recover,
    "cancel": _cancel,
    "repeal": _repeal,
    "weaken": _weaken,
    "restore": _restore,
    "suppress": _turn,
    "unsuppress": _turn,
}
