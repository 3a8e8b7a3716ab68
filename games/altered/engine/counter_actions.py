"""What effects do with statuses and counters."""

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import counters_on, pick_cards
from games.altered.engine.counter_kinds import boosts_to_remove, kind_to_augment
from games.altered.engine.queries import amount, in_force, rules_on
from games.altered.engine.resolving import action, resolve
from games.altered.engine.speech import Order
from games.altered.engine.state import Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import happened
from games.altered.vocabulary import ANY_NUMBER, STATUSES, Effect
from games.engine.events import Asking, Choice, Flow, Many, Step


@action("gain")
def _gain(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    if effect.what in STATUSES:
        is_news = any(not getattr(card, effect.what) for card in cards)
        for card in cards:
            yield from _gain_status(table, cause, card, effect.what)
        if not is_news and table.state.follows(RULES_5):
            return False
    else:
        number = amount(table, cause, effect.n)
        for card in cards:
            room = _room(table, cause, effect, card) if effect.limit else number
            yield _add_counters(table, cause, card, effect.what, min(number, room))
    return bool(cards)


def _room(table: Table, cause: Cause, effect: Effect, card: Card) -> int:
    room = effect.limit - counters_on(card, effect.what)
    if card is cause.card and card.zone == "reserve":
        room += sum(amount(table, by, rule.n) for by, rule in in_force(table, "higher_maximum"))
    return room


@action("distribute")
def _distribute(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    """Each counter is placed in turn, and then all are gained at once."""
    picked: list[Card] = []
    for _ in range(amount(table, cause, effect.n)):
        one = replace(effect.cards, count=1, up_to=not picked)
        cards = yield from pick_cards(table, cause, Effect("gain", one, what=effect.what))
        if not cards:
            break
        picked += cards
    cause.it = list({card.id: card for card in picked}.values())
    for card in cause.it:
        yield _add_counters(table, cause, card, effect.what, picked.count(card))
    return bool(picked)


def _gain_status(table: Table, cause: Cause, card: Card, status: str) -> Flow:
    args = (table.says(cause, card), table.name(card), status.title())
    for source, passive in rules_on(table, "gain_instead", card):
        if passive.what == status:
            text = "{0}{1} would become {2}, but its ability replaces that."
            yield Step("timing.replacement", card.seat, text, args)
            yield from resolve(table, source, passive.effects)
            return
    if getattr(card, status) and not any(
        passive.what == status for _, passive in rules_on(table, "regain", card)
    ):
        yield Step("status.general", card.seat, "{0}{1} is already {2}.", args)
    elif table.kinds[card.kind].home == "landmarks":
        yield Step("card.landmark", card.seat, "{0}{1} is a Landmark, and can't be {2}.", args)
    else:
        setattr(card, status, True)
        if "gains" in table.library.triggers:
            happened(table, "gains", card, card, status)
        yield Step(f"status.{status}", card.seat, "{0}{1} becomes {2}.", args)


def _add_counters(table: Table, cause: Cause, card: Card, what: str, number: int) -> Step:
    says, name = table.says(cause, card), table.name(card)
    if number <= 0:
        return Step("card.counters", card.seat, "{0}{1} gains nothing.", (says, name))
    if rules_on(table, "no_counters", card):
        return Step("timing.cant", card.seat, "{0}{1} can't gain counters.", (says, name))
    if what == "boost":
        card.boosts += number
        if "gains" in table.library.triggers:
            happened(table, "gains", card, card, what)
        args = (says, name, Many(number, "boost"), card.boosts)
        text = "{0}{1} gains {2}." if card.boosts == number else "{0}{1} gains {2}, making {3}."
        return Step("card.boost", card.seat, text, args)
    card.counters, card.counter = card.counters + number, what
    happened(table, "gains", card, card, what)
    args = (says, name, Many(number, f"{what} counter"), card.counters)
    return Step("card.counters", card.seat, "{0}{1} gains {2}, and has {3}.", args)


@action("lose", "spend")
def _lose(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    what, lost = effect.what, 0
    for card in cards:
        says = table.says(cause, card)
        if what in STATUSES:
            text = "{0}{1} is no longer {2}." if getattr(card, what) else "{0}{1} isn't {2}."
            setattr(card, what, False)
            yield Step("status.general", card.seat, text, (says, table.name(card), what.title()))
            continue
        held, number = counters_on(card, what), amount(table, cause, effect.n)
        asked = (table.name(card), Order(effect), cause, card)
        if number == ANY_NUMBER:
            number = held
            if effect.do == "spend":
                options = [("number", n) for n in range(held, 0, -1)]
                prompt = "How many counters will you spend from {0}?"
                _, number = yield Choice(
                    "keyword.spend", cause.seat, "number", prompt, options, asked
                )
        number = min(number, held)
        if effect.up_to and number:
            options = [("number", n) for n in range(number, -1, -1)]
            prompt = "How many counters will you remove from {0}?"
            _, number = yield Choice("card.counters", cause.seat, "number", prompt, options, asked)
        boosts = yield from boosts_to_remove(table, cause, card, what, number)
        card.boosts -= boosts
        card.counters -= number - boosts
        lost += number
        unit = "boost" if boosts or what == "boost" else f"{card.counter} counter".strip()
        unit = "counter" if 0 < boosts < number else unit
        args = (says, table.name(card), Many(number, unit), held - number)
        rule = "keyword.spend" if effect.do == "spend" else "card.counters"
        yield Step(rule, card.seat, "{0}{1} gives up {2}, and has {3} left.", args)
    if effect.n == ANY_NUMBER:
        cause.result = lost  # "the number removed this way"
    return bool(cards)


@action("double")
def _double(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    for card in cards:
        step = _add_counters(table, cause, card, "boost", card.boosts)
        yield Step("keyword.double", step.seat, step.text, step.args)
    return bool(cards)


@action("augment")
def _augment(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    for card in cards:
        what = yield from kind_to_augment(table, cause, card)
        step = _add_counters(table, cause, card, what, min(1, card.boosts + card.counters))
        yield Step("keyword.augment", step.seat, step.text, step.args)
    return bool(cards)


@action("swap_boosts")
def _swap_boosts(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    says = table.says(cause)
    if len(cards) != 2:
        yield Step("keyword.exchange", cause.seat, "{0}an exchange takes two cards.", (says,))
        return False
    poorer, richer = sorted(cards, key=lambda card: card.boosts)
    difference = richer.boosts - poorer.boosts
    richer.boosts -= difference
    args = (says, table.name(richer), Many(difference, "boost"))
    yield Step("keyword.exchange", richer.seat, "{0}{1} gives up {2}.", args)
    yield _add_counters(table, cause, poorer, "boost", difference)
    return True
