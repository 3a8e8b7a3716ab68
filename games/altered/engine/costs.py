"""What a card costs to play, and whether it can be played."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.queries import InForce, amount, covers, places, rules_on
from games.altered.engine.resolving import possible
from games.altered.engine.state import NOWHERE, Card, Lasting
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import ANY_NUMBER, Effect, Passive
from games.engine.events import Option

FREE = ANY_NUMBER  # as a discount


def promises(table: Table, seat: int, card: Card, verb: str) -> list[Lasting]:
    """The lasting effects that are waiting for a card such as this one."""
    in_afternoon = table.state.phase == "Afternoon"
    return [
        each
        for each in table.players[seat].lasting
        if each.effect.do == verb
        and (in_afternoon or each.effect.what == "day")
        and covers(table, Cause(each.source, seat, each.source), each.effect.cards, card)
    ]


def printed_cost(table: Table, card: Card) -> int:
    kind = table.kinds[card.kind]
    return kind.reserve_cost if card.zone == "reserve" else kind.cost


def _rules_into(table: Table, rule: str, card: Card, place: int) -> InForce:
    """Some hold only for a card that is played into a certain kind of Expedition."""
    found = rules_on(table, rule, card)
    return found and [
        (cause, passive)
        for cause, passive in found
        if not passive.place or place in places(table, cause, passive.place)
    ]


def raised_cost(table: Table, card: Card, cost: int, place: int = NOWHERE) -> int:
    for cause, passive in _rules_into(table, "dearer", card, place):
        cost += amount(table, cause, passive.n)
    return cost


def price(
    table: Table, seat: int, card: Card, cost: int, discount: int = 0, place: int = NOWHERE
) -> int:
    """With no `place`, the price in the cheaper Expedition."""
    if place == NOWHERE and table.kinds[card.kind].is_priced_by_side:
        allowed = sides(table, seat, card) or (2 * seat,)
        return min(price(table, seat, card, cost, discount, each) for each in allowed)
    # A card has left its zone by the time that it is priced, so it doesn't count itself.
    was, card.gone = card.gone, card.gone or table.state.follows(RULES_5)
    cost = _price(table, seat, card, cost, discount, place)
    card.gone = was
    return cost


def _price(table: Table, seat: int, card: Card, cost: int, discount: int, place: int) -> int:
    """Increases first, then reductions, then limits."""
    discounts = [(discount, 0)]
    discounts += [(each.n, each.effect.limit) for each in promises(table, seat, card, "discount")]
    if any(n == FREE for n, _ in discounts):
        return 0
    cost = raised_cost(table, card, cost, place)
    for cause, passive in _rules_into(table, "cheaper", card, place):
        discounts.append((amount(table, cause, passive.n), passive.limit))
    for n, floor in sorted(discounts, key=lambda each: -each[1]):  # the order that saves most
        cost = max(cost - n, min(cost, floor))
    for cause, passive in rules_on(table, "minimum_cost", card):
        cost = max(cost, amount(table, cause, passive.n))
    return cost


def bargain(table: Table, card: Card) -> tuple[Cause, Passive] | None:
    """The card's offer of a lower cost for something else, if that can be taken up."""
    for cause, passive in rules_on(table, "bargain", card):
        if all(possible(table, cause, part) for part in bargain_terms(passive)):
            return cause, passive
    return None


def bargain_terms(passive: Passive) -> list[Effect]:
    """A card that is being played has left its zone, so it can't pay for itself."""
    return [replace(part, cards=replace(part.cards, other=True)) for part in passive.effects]


def sides(table: Table, seat: int, card: Card) -> Sequence[int]:
    """The Expeditions into which a card may be played."""
    both: Sequence[int] = (2 * seat, 2 * seat + 1)
    if table.kinds[card.kind].is_priced_by_side:
        both = [place for place in both if not _rules_into(table, "unplayable", card, place)]
    if not card.exhausted:
        return both
    leave = [
        places(table, cause, rule.place) for cause, rule in rules_on(table, "play_exhausted", card)
    ]
    return [place for place in both if any(place in allowed for allowed in leave)]


def ways_to_play(table: Table, seat: int, card: Card, discount: int = 0) -> list[Option]:
    """The options for playing a card that its player can afford."""
    ready = table.players[seat].ready
    if not (table.kinds[card.kind].has_cost_rules or table.library.has_cost_auras):
        cost = printed_cost(table, card)  # which only a discount can change
        affordable = cost <= ready or price(table, seat, card, cost, discount) <= ready
        return [("play", card)] if affordable and not card.exhausted else []
    ways: list[Option] = []
    if card.kind in table.library.temples and _can_build_temple(table, seat, card, discount):
        ways.append(("temple", card))
    if _rules_into(table, "unplayable", card, NOWHERE) or not sides(table, seat, card):
        return ways
    offer = bargain(table, card)
    saving = (
        discount + amount(table, offer[0], offer[1].n) if offer and discount != FREE else discount
    )
    if price(table, seat, card, printed_cost(table, card), saving) <= ready:
        ways.insert(0, ("play", card))
    scout = scout_cost(table, card) if card.zone == "hand" else None
    if scout is not None and price(table, seat, card, scout, discount) <= ready:
        ways.append(("scout", card))
    return ways


def _can_build_temple(table: Table, seat: int, card: Card, discount: int) -> bool:
    if card.zone not in ("hand", "reserve") or card.exhausted:
        return False
    temple, cost = way_cost(table, "temple", card)
    affordable = price(table, seat, temple, cost, discount) <= table.players[seat].ready
    return affordable and not rules_on(table, "unplayable", temple)


def as_temple(table: Table, card: Card) -> Card:
    """A Character as the Landmark that it is about to be."""
    return replace(card, kind=table.library.temples[card.kind])


def way_cost(table: Table, way: str, card: Card) -> tuple[Card, int]:
    """The card as cost changes see it when it is played this way, and its cost before them."""
    if way == "temple":
        offers = table.kinds[card.kind].own_rules["temple"]
        cause = Cause(card, card.seat, card)
        return as_temple(table, card), min(amount(table, cause, each.n) for each in offers)
    return card, scout_cost(table, card) or 0 if way == "scout" else printed_cost(table, card)


def affordable_sides(
    table: Table, seat: int, card: Card, discount: int, way: str = "play"
) -> list[int]:
    """For a card whose price depends on where it goes. An offer of its own may lower that."""
    if way == "play" and (offer := bargain(table, card)):
        discount += 0 if discount == FREE else amount(table, offer[0], offer[1].n)
    cost, allowed = way_cost(table, way, card)[1], sides(table, seat, card)
    prices = {place: price(table, seat, card, cost, discount, place) for place in allowed}
    return [place for place in allowed if prices[place] <= table.players[seat].ready]


def scout_cost(table: Table, card: Card) -> int | None:
    costs = [amount(table, cause, passive.n) for cause, passive in rules_on(table, "scout", card)]
    return min(costs, default=None)
