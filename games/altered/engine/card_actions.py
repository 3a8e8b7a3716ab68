"""What effects do to cards."""

from collections.abc import Sequence
from copy import copy

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import pick_cards, pick_place
from games.altered.engine.moves import announce, arrive, keep_counters, lift, send, silenced
from games.altered.engine.queries import amount, places, presence
from games.altered.engine.replacing import still_leaving
from games.altered.engine.resolving import action
from games.altered.engine.speech import Names
from games.altered.engine.state import FACING, NOWHERE, OTHER, SIDES, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.tokens import received_token
from games.altered.engine.triggers import SCOUTED, happened, switched
from games.altered.vocabulary import Effect, Select
from games.engine.events import Asking, Flow, Step
from games.words import listed

_FROM_HAND = Effect("send", Select("choose", ("hand",), "you"), to="reserve")


@action("target", "show")
def _point_at(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    if cards:
        text = "{0}{who} shows {1}." if effect.do == "show" else "{0}{who} picks {1}."
        args = (table.says(cause), Names(table.kinds, cards))
        seat = cards[0].seat if effect.do == "show" else cause.seat
        yield Step("timing.targets", seat, text, args)
    return bool(cards)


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
            _hand_over(table, card, before)
        text = "{0}{1} defects" if effect.do == "defect" else "{0}{1} switches"
        args = (table.says(cause, card), table.name(card), SIDES[card.place & 1])
        yield Step(f"keyword.{effect.do}", card.seat, text + " to {who}'s {2} Expedition.", args)
    return bool(cards)


def _hand_over(table: Table, card: Card, before: Card) -> None:
    """A token that changes sides is received, as a new one would be."""
    is_gift = card.seat != before.seat and table.kinds[card.kind].is_token
    if is_gift and table.state.follows(RULES_5):
        received_token(table, card)


@action("take")
def _take(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards, seat = (yield from pick_cards(table, cause, effect)), cause.seat
    if table.library.replaces_leaving:
        cards = yield from still_leaving(table, cards, "")
    for card in cards:
        before, where = copy(card), "Landmarks"
        if card.zone == "expedition":
            sides = places(table, cause, effect.place, "yours") or places(table, cause, "yours")
            card.place = yield from pick_place(table, cause, effect, sides)
            where = f"{SIDES[card.place & 1]} Expedition"
        table.zone(card.seat, card.zone).remove(card)
        table.zone(seat, card.zone).append(card)
        card.seat = seat
        switched(table, card, before)
        _hand_over(table, card, before)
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
