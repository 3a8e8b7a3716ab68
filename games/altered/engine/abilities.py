"""Effects that set other abilities going, now or later."""

from copy import copy

from games.altered.engine.choosing import DONE, pick_cards
from games.altered.engine.history import note
from games.altered.engine.moves import silenced
from games.altered.engine.queries import amount, holds, rules_on
from games.altered.engine.resolving import action, resolve
from games.altered.engine.speech import Order
from games.altered.engine.state import Card, Lasting
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import activate, player_did
from games.altered.vocabulary import Action, Effect
from games.engine.events import Asking, Choice, Flow, Option, Step

_SYMBOLS = {"join": "arrow", "hand": "hand", "reserve": "Reserve", "support": "support"}


def used(table: Table, card: Card, quick: Action) -> None:
    """Tells the cards that count or watch {D} and {T} abilities."""
    if quick.support:
        note(table, card.seat, "supports_used", card)
        player_did(table, "uses_support", card.seat)
    if any(cost.do == "exhaust" and cost.cards.pick == "me" for cost in quick.costs):
        note(table, card.seat, "exhausts_used", card)
        player_did(table, "uses_exhaust", card.seat)


@action("activate")
def _activate(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    for card in cards:
        waiting = len(table.waiting)
        if effect.what == "support":
            _activate_support(table, card)
        elif not activate(table, card, effect.what):
            yield silenced(table, card)
            continue
        text = "{0}the {1} abilities of {2} activate."
        if len(table.waiting) == waiting:
            text = "{0}{2} has no {1} ability to activate."
        elif effect.limit:
            offered, table.waiting[waiting:] = table.waiting[waiting:], []
            yield from _activate_some(table, cause, offered, effect.limit)
            text = "{0}a {1} ability of {2} activates."
        args = (table.says(cause), _SYMBOLS[effect.what], table.name(card))
        yield Step("keyword.activate", cause.seat, text, args)
    return bool(cards)


def _activate_support(table: Table, card: Card) -> None:
    """Its costs, of which discarding the card is one, aren't paid."""
    for quick in table.kinds[card.kind].support_actions.values():
        table.waiting.append(Cause(card, card.seat, card, quick.effects))
        used(table, card, quick)


def _activate_some(
    table: Table, cause: Cause, offered: list[Cause], count: int, up_to: bool = False
) -> Flow:
    for _ in range(min(count, len(offered))):
        options: list[Option] = [("reaction", n, each.last) for n, each in enumerate(offered)]
        options += [DONE] * up_to
        option = options[0]
        if len(options) > 1:
            prompt, args = "{1}choose an ability to activate.", (offered, table.says(cause))
            option = yield Choice("keyword.activate", cause.seat, "ability", prompt, options, args)
        if option is DONE:
            break
        table.waiting.append(offered.pop(option[1]))


@action("borrow")
def _borrow(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cards = yield from pick_cards(table, cause, effect)
    own, seat = cause.card, cause.seat
    if rules_on(table, "silence", own):
        yield silenced(table, own)
        return False
    offered = [
        Cause(own, seat, own, reaction.effects)
        for card in cards
        for _, reaction in table.kinds[card.kind].own_reactions.get(effect.what, ())
        if reaction.test is None or holds(table, cause, reaction.test)
    ]
    found, count = bool(offered), amount(table, cause, effect.n)
    text = "{0}it takes on {1} abilities." if found else "{0}there is no {1} ability to take on."
    yield Step("keyword.activate", seat, text, (table.says(cause), _SYMBOLS[effect.what]))
    yield from _activate_some(table, cause, offered, count, up_to=count > 1)
    return found


@action("impose", "next_time")
def _leave_behind(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    it = tuple(map(copy, cause.it))
    lasting = Lasting(effect, copy(cause.last), cause.result, it, cause.player)
    table.players[cause.seat].lasting.append(lasting)
    text = "{0}an effect now lasts for {who}: “{1}”."
    yield Step("ability.duration", cause.seat, text, (table.says(cause), Order(effect)))
    return True


@action("share_gift")
def _share_gift(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    return resolve(table, cause, (cause.gift,) if cause.gift else ())
