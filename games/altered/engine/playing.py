"""Playing a card, and taking a quick action."""

from copy import copy

from games.altered.engine.card_actions import SCOUTED
from games.altered.engine.choosing import DONE, declined
from games.altered.engine.costs import (
    FREE,
    bargain,
    bargain_terms,
    price,
    printed_cost,
    promises,
    scout_cost,
    sides,
    ways_to_play,
)
from games.altered.engine.moves import NO, YES, announce, arrive, lift, send, silenced
from games.altered.engine.queries import amount, holds, places, rules_on, select
from games.altered.engine.resolving import action, possible, put_back, resolve
from games.altered.engine.state import NOWHERE, SIDES, Card
from games.altered.engine.table import USES_A_DAY, Cause, Table
from games.altered.engine.triggers import happened
from games.altered.engine.words import Offer, Order
from games.altered.vocabulary import Action, Effect
from games.engine.events import Asking, Choice, Flow, Option, Step

PASS = ("pass",)
_BOTH_SIDES = ((("place", 0), ("place", 1)), (("place", 2), ("place", 3)))
_ORIGINS = {"hand": "hand", "reserve": "Reserve", "limbo": "the deck"}
_ARRIVALS = {
    "expedition": "{who} plays {0} from {1} into the {3} Expedition for {2} mana{4}.",
    "landmarks": "{who} plays the Landmark {0} from {1} for {2} mana{4}.",
    "limbo": "{who} plays the Spell {0} from {1} for {2} mana{4}.",
}
_RULES = {"expedition": "card.character", "landmarks": "card.landmark", "limbo": "card.spell"}


def turn_options(table: Table, seat: int) -> list[Option]:
    player, kinds = table.players[seat], table.kinds
    ready = player.ready
    altered = table.library.has_cost_auras or player.lasting
    options: list[Option] = []
    for card in player.hand:
        kind = kinds[card.kind]
        if altered or kind.has_cost_rules:
            options += ways_to_play(table, seat, card)
        elif kind.cost <= ready:
            options.append(("play", card))
    for card in player.reserve:
        kind = kinds[card.kind]
        if altered or kind.has_cost_rules:
            options += ways_to_play(table, seat, card)
        elif kind.reserve_cost <= ready and not card.exhausted:
            options.append(("play", card))
        if kind.support_actions and not card.exhausted:
            options += _quick_actions(table, card, kind.support_actions)
    for zone in (player.hero, player.landmarks, player.expedition):
        for card in zone:
            if actions := kinds[card.kind].actions:
                options += _quick_actions(table, card, actions)
    options.append(PASS)
    return options


def _quick_actions(
    table: Table, card: Card, actions: tuple[tuple[int, Action], ...]
) -> list[Option]:
    cause, options = Cause(card, card.seat, card), list[Option]()
    for number, quick in actions:
        if quick.test is not None and not holds(table, cause, quick.test):
            continue
        for cost in quick.costs:
            if not possible(table, cause, cost):
                break
        else:
            if quick.support or table.uses(card, number) < USES_A_DAY:
                options.append(("act", card, number))
    return options


def action_of(table: Table, card: Card, number: int) -> Action:
    kind = table.kinds[card.kind]
    return dict(kind.actions + kind.support_actions)[number]


def quick_action(table: Table, card: Card, number: int) -> Flow:
    quick, seat = action_of(table, card, number), card.seat
    cause = Cause(card, seat, card)
    if quick.support:
        text = "{who} uses the support ability of {0}."
        yield Step("ability.support", seat, text, (table.name(card),))
        yield from send(table, (card,), "discard", "ability.support")
    else:
        table.count_use(card, number)
        text = "{who} takes a quick action with {0}."
        yield Step("afternoon.quick-actions", seat, text, (table.name(card),))
    if quick.costs:
        yield from resolve(table, cause, quick.costs)
    yield from resolve(table, cause, quick.effects)
    if cause.revealed:
        yield from put_back(table, cause)


def play(
    table: Table, seat: int, option: Option, discount: int = 0, into: tuple[int, ...] = ()
) -> Asking[Card]:
    """Announces a card, pays for it and resolves it. Its Reactions are left waiting."""
    way, source = option
    player, kind, origin = table.players[seat], table.kinds[source.kind], source.zone
    place, remark = NOWHERE, ""
    if kind.home == "expedition":
        options = _BOTH_SIDES[seat]
        if into or source.exhausted:
            options = [("place", each) for each in into or sides(table, seat, source)]
        prompt, args = "Choose an Expedition for {0}.", (kind.name, source)
        _, place = (
            (yield Choice("card.character", seat, "side", prompt, options, args))
            if len(options) > 1
            else options[0]
        )
    cost = usual = kind.reserve_cost if origin == "reserve" else kind.cost
    rule = "play.reserve" if origin == "reserve" else _RULES[kind.home]
    if discount or player.lasting or kind.has_cost_rules or table.library.has_cost_auras:
        cost = yield from _settle_price(table, seat, option, discount)
        if way == "scout":
            rule, remark = "keyword.scout", ", as a Scout"
        elif cost != usual:
            rule = "keyword.play-for-free" if discount == FREE else "cost.changes"
            remark = f" instead of {usual}"
    player.ready -= cost

    lift(table, source)
    card = table.new_card(source.kind, source.owner, kind.home, place)
    card.seat = seat
    if origin == "reserve":
        card.boosts, card.counters, card.counter = source.boosts, source.counters, source.counter
        happened(table, "leaves", source, card)
    getattr(player, kind.home).append(card)
    fleeting = kind.home != "landmarks" and (
        origin == "reserve"
        or ((kind.own_rules or table.library.auras) and rules_on(table, "fleeting", card))
    )
    replaced = fleeting and "gain_instead" in kind.own_rules
    if fleeting and not replaced:
        card.fleeting = True
        remark += ". It is Fleeting"
    args = (kind.name, _ORIGINS.get(origin, origin), cost, SIDES[place & 1], remark)
    yield Step(rule, seat, _ARRIVALS[kind.home], args)
    if replaced:
        yield from resolve(table, Cause(card, seat, card), (Effect("gain", what="fleeting"),))
    if kind.caveats:
        yield from announce(kind, seat)

    if kind.is_character and table.state.phase == "Afternoon":
        player.characters_played += 1
    bonuses = _claim_bonuses(table, card, origin) if player.lasting else ()
    if kind.home == "limbo":
        for bonus in bonuses:
            yield from resolve(table, bonus, bonus.effects)
        return (yield from _cast(table, card, origin))
    if not arrive(table, card, origin):
        yield silenced(table, card)
    table.waiting += bonuses
    if way == "scout":
        table.waiting.append(Cause(card, seat, card, (SCOUTED,)))
    if card.fleeting:
        happened(table, "gains", card, card, "fleeting")
    _count_as_played(table, card, origin)
    return card


def _settle_price(table: Table, seat: int, option: Option, discount: int) -> Asking[int]:
    way, card = option
    player = table.players[seat]
    printed = scout_cost(table, card) or 0 if way == "scout" else printed_cost(table, card)
    cost = price(table, seat, card, printed, discount)
    if cost and way == "play" and (offer := bargain(table, card)):
        cause, passive = offer
        lower = price(table, seat, card, printed, discount + amount(table, cause, passive.n))
        terms = bargain_terms(passive)
        prompt = "{0}will you {1}, to pay {2} mana instead of {3}?"
        args = (table.says(cause), Order(Effect("all", parts=tuple(terms))), lower, cost)
        if (
            cost > player.ready
            or (yield Choice("cost.changes", seat, "bargain", prompt, (YES, NO), args)) is YES
        ):
            yield from resolve(table, cause, terms)
            cost = lower
    for used in promises(table, seat, card, "discount"):
        player.lasting.remove(used)
    return cost


def _as_played(card: Card, origin: str) -> Card:
    """The card as "played from your Reserve" and the like see it."""
    seen = copy(card)
    seen.zone = origin
    return seen


def _claim_bonuses(table: Table, card: Card, origin: str) -> list[Cause]:
    """Uses up what was promised to "the next card you play"."""
    bonuses: list[Cause] = []
    for each in promises(table, card.seat, _as_played(card, origin), "next"):
        table.players[card.seat].lasting.remove(each)
        parts = each.effect.parts
        # Abilities activate "as if played from Reserve" once, however many cards say so.
        if parts[0].do != "activate" or all(parts != bonus.effects for bonus in bonuses):
            each.source.gone = True
            bonuses.append(Cause(each.source, card.seat, each.source, parts, (card,)))
    return bonuses


def _count_as_played(table: Table, card: Card, origin: str) -> None:
    if "plays" in table.library.listeners:
        happened(table, "plays", _as_played(card, origin), card, origin)


def _cast(table: Table, spell: Card, origin: str) -> Asking[Card]:
    cause = Cause(spell, spell.seat, spell)
    yield from resolve(table, cause, table.kinds[spell.kind].spell)
    if cause.revealed:
        yield from put_back(table, cause)
    _count_as_played(table, spell, origin)
    if spell.gone:
        return spell
    cools = rules_on(table, "cooldown", spell)
    (card,) = yield from send(table, (spell,), "reserve", "card.spell")
    if cools and card.zone == "reserve":
        card.exhausted = True
        happened(table, "exhausts", card, card, by=spell.seat)
        text = "{0} has Cooldown, so it is exhausted."
        yield Step("keyword.cooldown", card.seat, text, (table.name(card),))
    return card


@action("play")
def _play_by_effect(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    seat, wanted, played = cause.seat, effect.cards, list[Card]()
    discount = FREE if effect.what == "free" else amount(table, cause, effect.n)
    into = tuple(place for place in places(table, cause, effect.place) if place >> 1 == seat)
    says = table.says(cause)
    while len(played) < wanted.count:
        cards = select(table, cause, wanted)
        options = [
            way
            for card in cards
            if card.zone in _ORIGINS and card not in played
            for way in ways_to_play(table, seat, card, discount)
        ]
        if not options and not any(card.zone == "hand" for card in cards):
            if not played:
                yield Step("timing.partial", seat, "{0}{who} plays no card.", (says,))
            break
        if effect.may or wanted.up_to or not options:
            options.append(DONE)
        args = (says, Offer(effect), discount)
        option = yield Choice("play.card", seat, "extra", "{0}{1}.", options, args)
        if option is DONE:
            yield declined(table, cause)
            break
        played.append((yield from play(table, seat, option, discount, into)))
    if wanted.pick == "me" and played:
        cause.card = played[0]
    cause.it = played
    return bool(played)
