"""Playing a card, and taking a quick action."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.altered.engine.abilities import used
from games.altered.engine.changes import RULES_5
from games.altered.engine.costs import (
    FREE,
    affordable_sides,
    as_temple,
    bargain,
    bargain_terms,
    price,
    promises,
    sides,
    way_cost,
    ways_to_play,
)
from games.altered.engine.history import note
from games.altered.engine.moves import (
    NO,
    YES,
    announce,
    arrive,
    keep_counters,
    lift,
    send,
    silenced,
)
from games.altered.engine.queries import amount, holds, rules_on
from games.altered.engine.resolving import possible, put_back, resolve
from games.altered.engine.speech import Order
from games.altered.engine.state import NOWHERE, SIDES, Card
from games.altered.engine.table import USES_A_DAY, Cause, Table
from games.altered.engine.triggers import SCOUTED, happened
from games.altered.vocabulary import Action, Effect
from games.engine.events import Asking, Choice, Flow, Option, Step

PASS = ("pass",)
_BOTH_SIDES = ((("place", 0), ("place", 1)), (("place", 2), ("place", 3)))
_ORIGINS = {"hand": "hand", "reserve": "Reserve", "limbo": "the deck"}
_PLAYS = {  # by where the card goes: the rule, and the sentence
    "expedition": (
        "card.character",
        "{who} plays {0} from {1} into the {3} Expedition for {2} mana{4}.",
    ),
    "landmarks": ("card.landmark", "{who} plays the Landmark {0} from {1} for {2} mana{4}."),
    "limbo": ("card.spell", "{who} plays the Spell {0} from {1} for {2} mana{4}."),
}
_BECOME_FLEETING = (Effect("gain", what="fleeting"),)


class Terms(Struct, frozen=True):
    """What an effect changes about a card that it plays."""

    as_from_hand: bool = False
    fleeting: bool = False


def turn_options(table: Table, seat: int) -> list[Option]:
    player, kinds, library = table.players[seat], table.kinds, table.library
    ready = player.ready
    options: list[Option] = []
    # The short cut orders options in its own way, which would tell of the other deck.
    altered = player.lasting or library.has_cost_auras or table.state.discreet
    if not altered:
        costs = library.hand_costs
        for card in player.hand:
            if costs[card.kind] <= ready:
                options.append(("play", card))
    if altered or library.has_cost_rules:
        for card in player.hand:
            if altered or kinds[card.kind].has_cost_rules:
                options += ways_to_play(table, seat, card)
    for card in player.reserve:
        kind = kinds[card.kind]
        if altered or kind.has_cost_rules:
            options += ways_to_play(table, seat, card)
        elif kind.reserve_cost <= ready and not card.exhausted:
            options.append(("play", card))
        if kind.support_actions and not card.exhausted:
            _add_quick_actions(table, card, kind.support_actions, options)
    for zone in library.action_zones:
        for card in getattr(player, zone):
            if actions := kinds[card.kind].actions:
                _add_quick_actions(table, card, actions, options)
    options.append(PASS)
    return options


def _add_quick_actions(
    table: Table, card: Card, actions: dict[int, Action], options: list[Option]
) -> None:
    for number, quick in actions.items():
        if (quick.support and not (quick.test or quick.costs)) or _can_take(
            table, card, number, quick
        ):
            options.append(("act", card, number))


def _can_take(table: Table, card: Card, number: int, quick: Action) -> bool:
    cause = Cause(card, card.seat, card)
    for cost in quick.costs:
        if not possible(table, cause, cost):
            return False
    allowed = quick.test is None or holds(table, cause, quick.test)
    return allowed and table.uses(card, number) < USES_A_DAY


def action_of(table: Table, card: Card, number: int) -> Action:
    kind = table.kinds[card.kind]
    return kind.actions.get(number) or kind.support_actions[number]


def quick_action(table: Table, card: Card, number: int) -> Flow:
    quick, seat = action_of(table, card, number), card.seat
    cause = Cause(card, seat, card)
    if quick.support:
        text = "{who} uses the support ability of {0}."
        yield Step("ability.support", seat, text, (table.name(card),))
        yield from send(table, (card,), "discard", "ability.support")
    else:
        table.use(card, number)
        text = "{who} takes a quick action with {0}."
        yield Step("afternoon.quick-actions", seat, text, (table.name(card),))
    if table.library.watches_uses:
        used(table, card, quick)
    if quick.costs:
        yield from resolve(table, cause, quick.costs)
    yield from resolve(table, cause, quick.effects)
    if cause.revealed:
        yield from put_back(table, cause)


def play(
    table: Table,
    seat: int,
    option: Option,
    discount: int = 0,
    into: tuple[int, ...] = (),
    terms: Terms | None = None,
) -> Asking[Card]:
    """Announces a card, pays for it and resolves it. Its Reactions are left waiting."""
    way, source = option
    played = as_temple(table, source) if way == "temple" else source
    player, kind, library = table.players[seat], table.kinds[played.kind], table.library
    origin, home, place, remark = source.zone, kind.home, NOWHERE, ""
    if home == "expedition":
        options: Sequence[Option] = _BOTH_SIDES[seat]
        if into or source.exhausted:
            options = [("place", each) for each in into or sides(table, seat, source)]
        if kind.is_priced_by_side:
            allowed = affordable_sides(table, seat, source, discount, way)
            options = [each for each in options if each[1] in allowed]
        prompt = "Choose an Expedition for {0}."
        choice = Choice("card.character", seat, "side", prompt, options, (kind.name, source))
        _, place = (yield choice) if len(options) > 1 else options[0]

    rule, text = _PLAYS[home]
    cost, bargained = kind.cost, False
    if origin == "reserve":
        rule, cost = "card.signature" if kind.is_token else "play.reserve", kind.reserve_cost
    if discount or player.lasting or kind.has_cost_rules or library.has_cost_auras:
        usual = cost
        cost, bargained = yield from _settle_price(table, seat, option, discount, place)
        if way == "scout":
            rule, remark = "keyword.scout", ", as a Scout"
        elif way == "temple":
            rule, text = "keyword.temple", "{who} plays {0} from {1} as a Temple, for {2} mana{4}."
        elif cost != usual:
            rule = "keyword.play-for-free" if discount == FREE else "cost.changes"
            remark = f" instead of {usual}"
    player.ready -= cost

    lift(table, source)
    state = table.state
    state.serial += 1
    card = Card(state.serial, played.kind, source.owner, seat, home, place)
    getattr(player, home).append(card)
    if origin == "reserve":
        _bring_from_reserve(table, source, card)
    elif "fleeting" in kind.own_rules or "fleeting" in library.auras:
        card.fleeting = home != "landmarks" and bool(rules_on(table, "fleeting", card))
    if terms and terms.fleeting and home == "limbo":
        card.fleeting = True
    if card.fleeting:
        remark += ". It is Fleeting"
    yield Step(rule, seat, text, (kind.name, _ORIGINS[origin], cost, SIDES[place & 1], remark))
    if "gain_instead" in kind.own_rules and origin == "reserve":
        yield from resolve(table, Cause(card, seat, card), _BECOME_FLEETING)
    if kind.caveats:
        yield from announce(kind, seat)

    if terms and terms.as_from_hand:
        origin = "hand"
    if library.remembers:
        note(table, seat, "played", _as_played(card, origin))
        if bargained:
            note(table, seat, "bargained", card)
    bonuses = _claim_bonuses(table, card, origin) if player.lasting else ()
    if home == "limbo":
        return (yield from _cast(table, card, origin, bonuses))
    if kind.is_character and state.phase == "Afternoon":
        player.characters_played += 1
    if way == "scout":
        card.scouted = state.follows(RULES_5)
    if not arrive(table, card, origin):
        yield silenced(table, card)
    if bonuses:
        table.waiting += bonuses
    if way == "scout" and not card.scouted:
        table.waiting.append(Cause(card, seat, card, (SCOUTED,)))
    if card.fleeting and "gains" in library.triggers:
        happened(table, "gains", card, card, "fleeting", new=(card,))
    if "plays" in library.triggers:
        happened(table, "plays", _as_played(card, origin), card, new=(card,))
    return card


def _bring_from_reserve(table: Table, source: Card, card: Card) -> None:
    """It keeps its counters and becomes Fleeting, unless its own ability may replace that."""
    if source.boosts or source.counters:
        keep_counters(source, card)
    replaced = "gain_instead" in table.kinds[card.kind].own_rules
    card.fleeting = card.zone != "landmarks" and not replaced
    if table.library.watches_moves:
        happened(table, "leaves", source, card, new=(card,))


def _settle_price(
    table: Table, seat: int, option: Option, discount: int, place: int
) -> Asking[tuple[int, bool]]:
    """The price, and whether the card's offer of a lower one was taken."""
    way, card = option
    player, bargained = table.players[seat], False
    card, printed = way_cost(table, way, card)
    cost = price(table, seat, card, printed, discount, place)
    if cost and way == "play" and (offer := bargain(table, card)):
        cause, passive = offer
        lower = price(table, seat, card, printed, discount + amount(table, cause, passive.n), place)
        terms = bargain_terms(passive)
        prompt = "{0}will you {1}, to pay {2} mana instead of {3}?"
        if not terms:  # the card itself says what that changes
            prompt = "{0}will you pay {2} mana instead of {3}, for the narrower effect?"
        args = (table.says(cause), Order(Effect("all", parts=tuple(terms))), lower, cost, cause)
        if (
            cost > player.ready
            or (yield Choice("cost.changes", seat, "bargain", prompt, (YES, NO), args)) is YES
        ):
            yield from resolve(table, cause, terms)
            cost, bargained = lower, True
    for promise in promises(table, seat, card, "discount"):
        player.lasting.remove(promise)
    return cost, bargained


def _as_played(card: Card, origin: str) -> Card:
    """The card as "played from your Reserve" and the like see it."""
    return replace(card, zone=origin)


def _claim_bonuses(table: Table, card: Card, origin: str) -> list[Cause]:
    """Uses up what was promised to "the next card you play"."""
    bonuses: list[Cause] = []
    for each in promises(table, card.seat, _as_played(card, origin), "next"):
        table.players[card.seat].lasting.remove(each)
        parts = each.effect.parts
        # Abilities activate "as if played from Reserve" once, however many cards say so.
        is_once = parts[0].do == "activate" and not parts[0].limit
        if not is_once or all(parts != bonus.effects for bonus in bonuses):
            each.source.gone = True
            bonuses.append(Cause(each.source, card.seat, each.source, parts, (card,)))
    return bonuses


def _cast(table: Table, spell: Card, origin: str, bonuses: Sequence[Cause]) -> Asking[Card]:
    for bonus in bonuses:  # a Spell gains or loses Fleeting before it takes effect
        yield from resolve(table, bonus, bonus.effects)
    cause = Cause(spell, spell.seat, spell)
    yield from resolve(table, cause, table.kinds[spell.kind].spell)
    if cause.revealed:
        yield from put_back(table, cause)
    if "plays" in table.library.triggers:
        happened(table, "plays", _as_played(spell, origin), spell)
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
