"""Playing a card because an effect says so."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import DONE, declined, how_many
from games.altered.engine.costs import (
    FREE,
    affordable_sides,
    price,
    printed_cost,
    raised_cost,
    way_cost,
    ways_to_play,
)
from games.altered.engine.playing import Terms, play
from games.altered.engine.queries import amount, measure, places, select
from games.altered.engine.resolving import action
from games.altered.engine.speech import Offer
from games.altered.engine.state import Card
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import ANY_NUMBER, IT, Effect
from games.engine.events import Asking, Choice, Option, Step

_TURNS_FLEETING = Effect("gain", IT, what="fleeting")


def _discount(table: Table, cause: Cause, effect: Effect, card: Card) -> int:
    if effect.what in ("free", "free_as_hand"):
        return FREE
    printed = printed_cost(table, card)
    if effect.what == "hand_cost":
        kind = table.kinds[card.kind]
        return 0 if kind.is_token else max(0, printed - kind.cost)  # a token has no Hand Cost
    n = amount(table, cause, effect.n)
    return min(n, max(0, raised_cost(table, card, printed) - effect.limit)) if effect.limit else n


def _ways(table: Table, seat: int, card: Card, discount: int) -> list[Option]:
    if card.seat == seat:
        return ways_to_play(table, seat, card, discount)
    if not table.state.follows(RULES_5):
        return []
    ways = ways_to_play(table, seat, replace(card, seat=seat), discount)
    return [(way, card) for way, _ in ways]


def _cost(table: Table, seat: int, option: Option, discount: int) -> int:
    card, printed = way_cost(table, *option)
    return price(table, seat, card, printed, discount)


def _can_go(table: Table, seat: int, card: Card, discount: int, into: Sequence[int]) -> bool:
    if not table.kinds[card.kind].is_priced_by_side:
        return True
    return any(place in into for place in affordable_sides(table, seat, card, discount))


@action("play")
def _play_by_effect(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    seat, wanted, played = cause.seat, effect.cards, list[Card]()
    into = tuple(place for place in places(table, cause, effect.place) if place >> 1 == seat)
    # A Spell has resolved by the time that `then` does, so it must be Fleeting from the start.
    terms = Terms(effect.what == "free_as_hand", _TURNS_FLEETING in effect.then)
    says, count = table.says(cause), how_many(table, cause, wanted)
    budget = amount(table, cause, wanted.at_most or 0) if wanted.total else None
    # All the cards are named, and must be affordable together, before the first is played.
    named: list[tuple[Option, int]] = []
    mana_left = table.players[seat].ready
    while len(played) + len(named) < count:
        cards = [
            card
            for card in select(table, cause, wanted)
            if card.zone in ("hand", "reserve", "limbo")
            and all(card is not way[1] for way, _ in named)
            and (budget is None or measure(table, card, wanted.measure) <= budget)
        ]
        discounts = {card.id: _discount(table, cause, effect, card) for card in cards}
        cards = [card for card in cards if _can_go(table, seat, card, discounts[card.id], into)]
        options = [way for card in cards for way in _ways(table, seat, card, discounts[card.id])]
        if named:
            options = [
                way for way in options if _cost(table, seat, way, discounts[way[1].id]) <= mana_left
            ]
        # Asking even when no card in hand can be played keeps that fact from the opponent.
        if not options and not ("hand" in wanted.zones and table.players[seat].hand):
            if not played and not named:
                yield Step("timing.partial", seat, "{0}{who} plays no card.", (says,))
            break
        if effect.may or wanted.up_to or count == ANY_NUMBER or not options:
            options.append(DONE)
        args = (says, Offer(effect), discounts)
        option = yield Choice("play.card", seat, "extra", "{0}{1}.", options, args)
        if option is DONE:
            yield declined(table, cause)
            break
        if budget is not None:
            budget -= measure(table, option[1], wanted.measure)
        discount = discounts[option[1].id]
        if table.state.follows(RULES_5):
            named.append((option, discount))
            mana_left = max(0, mana_left - _cost(table, seat, option, discount))
        else:
            played.append((yield from play(table, seat, option, discount, into, terms)))
    for option, discount in named:
        card = option[1]
        if (
            card.gone
            or option not in _ways(table, seat, card, discount)
            or not _can_go(table, seat, card, discount, into)
        ):
            text = "{0}{who} can no longer play one of the cards named."
            yield Step("timing.partial", seat, text, (says,))
        else:
            played.append((yield from play(table, seat, option, discount, into, terms)))
    if wanted.pick == "me" and played:
        cause.card = played[0]
    # A card that was named and then not played is still "it".
    if played or wanted.pick != "it" or not table.state.follows(RULES_5):
        cause.it = played
    return bool(played)
