"""What effects do to cards."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import counters_on, pick_cards, pick_place
from games.altered.engine.counter_kinds import boosts_to_remove, kind_to_augment
from games.altered.engine.moves import announce, arrive, keep_counters, lift, send, silenced
from games.altered.engine.queries import amount, places, presence, rules_on
from games.altered.engine.replacing import still_leaving
from games.altered.engine.resolving import action, resolve
from games.altered.engine.speech import Names
from games.altered.engine.state import FACING, NOWHERE, OTHER, SIDES, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import SCOUTED, happened, switched
from games.altered.vocabulary import ANY_NUMBER, STATUSES, Effect, Select
from games.engine.events import Asking, Choice, Flow, Many, Step
from games.words import listed

_FROM_HAND = Effect("send", Select("choose", ("hand",), "you"), to="reserve")


@action("target", "show")
def _point_at(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    if cards:
        text = "{0}{who} shows {1}." if effect.do == "show" else "{0}{who} picks {1}."
        args = (table.says(cause), Names(table.kinds, cards))
        yield Step("timing.targets", cause.seat, text, args)
    return bool(cards)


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
            room = effect.limit - counters_on(card, effect.what) if effect.limit else number
            yield _add_counters(table, cause, card, effect.what, min(number, room))
    return bool(cards)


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
        if number == ANY_NUMBER:
            number = held
            if effect.do == "spend":
                options = [("number", n) for n in range(held, 0, -1)]
                prompt, name = "How many counters will you spend from {0}?", table.name(card)
                _, number = yield Choice(
                    "keyword.spend", cause.seat, "number", prompt, options, (name,)
                )
        number = min(number, held)
        if effect.up_to and number:
            options = [("number", n) for n in range(number, -1, -1)]
            prompt, name = "How many counters will you remove from {0}?", table.name(card)
            _, number = yield Choice(
                "card.counters", cause.seat, "number", prompt, options, (name,)
            )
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


@action("send", "sacrifice")
def _send(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    if not cards:
        return False
    says, own = table.says(cause, cards[0] if len(cards) == 1 else None), cause.card
    if effect.cards.pick != "me":
        cause.places = cause.places or presence(table, cards[0])
    if table.library.replaces_leaving:
        meant = cards
        cards = yield from still_leaving(table, meant, effect.to or "discard")
        if effect.do == "sacrifice":  # it counts as one even so
            for card in meant:
                if card not in cards:
                    happened(table, "sacrificed", card, card)
        if not cards:
            cause.it = cause.it if effect.cards.pick == "me" else ()
            return effect.do == "sacrifice"
    if effect.to in ("expedition", "landmarks"):
        arrived = yield from _put_into_play(table, cause, effect, cards)
    elif effect.do == "sacrifice":
        arrived = yield from send(table, cards, "discard", "keyword.sacrifice", says, True)
    else:
        rule = "keyword.discard" if effect.to == "discard" else "keyword.put"
        rule = "keyword.scout" if effect is SCOUTED else rule
        arrived = yield from send(
            table, cards, effect.to, rule, says, revealed=cause.revealed, by=cause.seat
        )
    for card, arrival in zip(cards, arrived, strict=True):
        table.before[arrival.id] = card
        if effect.what in ("ready", "position"):
            yield from _settle_in(table, cause, effect, arrival)
    if effect.cards.pick != "me":
        cause.it = arrived
        return True
    cause.card = arrived[0]
    if effect is SCOUTED:  # the card's other abilities can still find it
        for waiting in table.waiting:
            if waiting.card is own:
                waiting.card = cause.card
    return True


def _settle_in(table: Table, cause: Cause, effect: Effect, card: Card) -> Flow:
    """Readies a new Mana Orb, or slides a card down from the top of its deck."""
    player = table.players[card.owner]
    if (effect.what, card.zone) == ("ready", "mana"):
        player.ready += 1
        yield Step("mana.orbs", card.owner, "{who} readies that Mana Orb.")
    elif (effect.what, card.zone) == ("position", "deck"):
        depth = max(1, min(amount(table, cause, effect.n), len(player.deck)))
        player.deck.insert(len(player.deck) - depth, player.deck.pop())
        text = "{0} is slid in as card {1} from the top."
        yield Step("keyword.put", card.owner, text, (table.name(card), depth))


def _put_into_play(
    table: Table, cause: Cause, effect: Effect, cards: Sequence[Card]
) -> Asking[list[Card]]:
    arrived = []
    for card in cards:
        kind, seat, place = table.kinds[card.kind], cause.seat, NOWHERE
        if kind.home == "expedition":
            place = yield from pick_place(table, cause, effect, (2 * seat, 2 * seat + 1))
        lift(table, card)
        joined = table.new_card(card.kind, card.owner, kind.home, place)
        joined.seat, joined.boosts = seat, card.boosts
        if table.state.follows(RULES_5):
            keep_counters(card, joined)
        table.zone(seat, kind.home).append(joined)
        arrived.append(joined)
        where = "Landmarks" if place == NOWHERE else f"{SIDES[place & 1]} Expedition"
        text = "{0}{who} puts {1} into the {2}, without playing it."
        yield Step("keyword.put", seat, text, (table.says(cause), kind.name, where))
        yield from announce(kind, seat)
    for card in arrived:
        if not arrive(table, card, together=arrived):
            yield silenced(table, card)
    return arrived


@action("exchange")
def _exchange(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    says, seat = table.says(cause), cause.seat
    if not table.players[seat].hand:
        text = "{0}{who} has no card in hand, so nothing is exchanged."
        yield Step("keyword.exchange", seat, text, (says,))
        return False
    taken = yield from pick_cards(table, cause, effect)
    if not taken:
        return False
    given = yield from pick_cards(table, cause, _FROM_HAND)
    yield from send(table, taken, "hand", "keyword.exchange", says)
    yield from send(table, given, "reserve", "keyword.exchange", says)
    return True


@action("exhaust", "ready")
def _turn(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    exhaust = effect.do == "exhaust"
    cards = yield from pick_cards(table, cause, effect)
    turned = [card for card in cards if card.exhausted != exhaust]
    for card in turned:
        card.exhausted = exhaust
        if exhaust:
            happened(table, "exhausts", card, card, by=cause.seat)
    if cards:
        text = "{0}{who} exhausts {1}." if exhaust else "{0}{who} readies {1}."
        if not turned:
            text = "{0}{1:is/are} already exhausted." if exhaust else "{0}{1:is/are} already ready."
        says = "" if effect.cards.pick == "me" else table.says(cause)
        args = (says, Names(table.kinds, turned or cards))
        yield Step(f"keyword.{effect.do}", cause.seat, text, args)
    return bool(turned)


@action("switch", "defect")
def _cross(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    cards = [card for card in cards if card.zone == "expedition"]
    if table.library.replaces_leaving:
        cards = yield from still_leaving(table, cards, "")
    for card in cards:
        before, stays = copy(card), len(presence(table, card)) > 1 and effect.do == "switch"
        if effect.do == "defect":
            table.players[card.seat].expedition.remove(card)
            card.seat, card.place = 1 - card.seat, card.place ^ FACING
            table.players[card.seat].expedition.append(card)
        else:
            card.place ^= OTHER
        if not stays:
            switched(table, card, before)
        text = "{0}{1} defects" if effect.do == "defect" else "{0}{1} switches"
        args = (table.says(cause, card), table.name(card), SIDES[card.place & 1])
        yield Step(f"keyword.{effect.do}", card.seat, text + " to {who}'s {2} Expedition.", args)
    return bool(cards)


@action("take")
def _take(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards, seat = (yield from pick_cards(table, cause, effect)), cause.seat
    if table.library.replaces_leaving:
        cards = yield from still_leaving(table, cards, "")
    for card in cards:
        before, where = copy(card), "Landmarks"
        if card.zone == "expedition":
            sides = places(table, cause, effect.place or "yours", "yours") or (
                2 * seat,
                2 * seat + 1,
            )
            card.place = yield from pick_place(table, cause, effect, sides)
            where = f"{SIDES[card.place & 1]} Expedition"
        table.zone(card.seat, card.zone).remove(card)
        table.zone(seat, card.zone).append(card)
        card.seat = seat
        switched(table, card, before)
        text = "{0}{who} takes control of {1}, which joins the {2}."
        yield Step("keyword.take-control", seat, text, (table.says(cause), table.name(card), where))
    return bool(cards)


@action("complete")
def _complete(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    cards = [card for card in cards if not card.completed]
    for card in cards:
        card.completed = True
        args = (table.says(cause, card), table.name(card))
        yield Step("card.feat", card.seat, "{0}{1} is now Completed.", args)
    return bool(cards)


@action("copy_subtypes")
def _copy_subtypes(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards, own = (yield from pick_cards(table, cause, effect)), cause.card
    if not cards or own.gone:
        return False
    traits = {trait for card in cards for trait in (*table.kinds[card.kind].traits, *card.subtypes)}
    subtypes = sorted(trait for trait in traits if not trait.islower())
    own.subtypes = tuple(sorted({*own.subtypes, *subtypes}))
    args = (table.name(own), listed(subtypes) or "no subtype")
    yield Step("keyword.gain", own.seat, "{0} gains {1}.", args)
    return True
