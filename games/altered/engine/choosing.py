"""Asks a player for the cards, Expeditions and players that an effect is about."""

from collections.abc import Sequence

from games.altered.engine.changes import RULES_5
from games.altered.engine.queries import amount, fits, measure, places, rules_on, select
from games.altered.engine.speech import Names, Offer, Order
from games.altered.engine.state import IN_PLAY, NOWHERE, Card
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import ANY_NUMBER, ME, PRONOUNS, STATUSES, Effect, Select
from games.engine.events import Asking, Choice, Option, Step

DONE = ("done",)
NO_SEARCH = "Picking a card out of a deck won't run."
_HOLD_STATUSES = (*IN_PLAY, "limbo")
_HOLD_COUNTERS = (*_HOLD_STATUSES, "hero", "reserve")
_ANY_PLACE = (
    (("place", 0), ("place", 1), ("place", 2), ("place", 3)),
    (("place", 2), ("place", 3), ("place", 0), ("place", 1)),
)


class _Coded(int):
    """A kind whose part of an option's id is its card's code."""

    code: str

    def __new__(cls, kind: int, code: str) -> "_Coded":
        coded = super().__new__(cls, kind)
        coded.code = code
        return coded

    def __str__(self) -> str:
        return self.code


def counters_on(card: Card, what: str) -> int:
    """Counters of one name, or of any if `what` names none."""
    if what == "boost":
        return card.boosts
    if what in ("", "counter"):
        return card.boosts + card.counters
    return card.counters if card.counter == what else 0


def candidates(table: Table, cause: Cause, effect: Effect) -> list[Card]:
    """The cards that an effect could act on."""
    if effect.cards is ME:
        cards = [] if cause.card.gone else [cause.card]
    else:
        cards = select(table, cause, effect.cards)
    # "It" may have gone where cards have no such things.
    if effect.do in ("gain", "exhaust", "distribute"):
        zones = _HOLD_STATUSES if effect.what in STATUSES else _HOLD_COUNTERS
        cards = [card for card in cards if card.zone in zones]
    match effect.do:
        case "exhaust" | "ready" if effect.cards.pick != "target":
            return [card for card in cards if card.exhausted == (effect.do == "ready")]
        case "sacrifice":
            return [card for card in cards if card.seat == cause.seat and card.zone in IN_PLAY]
        case "take":
            return [card for card in cards if card.seat != cause.seat and card.zone in IN_PLAY]
        case "gain" if effect.may and effect.what in STATUSES and effect.cards.pick == "me":
            return [card for card in cards if not getattr(card, effect.what)]
        case "spend":
            needed = amount(table, cause, effect.n)
            needed = 1 if needed == ANY_NUMBER else needed
            return [card for card in cards if counters_on(card, effect.what) >= needed]
    return cards


def pick_cards(table: Table, cause: Cause, effect: Effect) -> Asking[list[Card]]:
    """The cards that an effect acts on. Unless that is its own card, they become "it"."""
    wanted = effect.cards
    card = cause.card
    if wanted is ME and effect.do == "gain" and card.zone == "expedition" and not card.gone:
        return [card]  # by far the commonest case
    if "deck" in wanted.zones and table.state.follows(RULES_5):
        return (yield from _search(table, cause, effect))
    if wanted.whose == "target":
        yield from pick_player(table, cause, effect)
    if wanted.place == "target":
        among = places(table, cause, wanted.being) if wanted.being else ()
        if among or not wanted.being:
            yield from pick_place(table, cause, effect, among)
    cards = candidates(table, cause, effect)
    # Asking even when no card in hand fits keeps that fact from the opponent.
    private = effect.may and "hand" in wanted.zones and table.players[cause.seat].hand
    is_price = wanted.pick == "choose" and effect.may and not wanted.up_to
    if is_price and len(cards) < wanted.count < ANY_NUMBER and table.state.follows(RULES_5):
        cards = []  # it is paid in full or not at all
    if not cards and not private:
        yield _nothing_to_act_on(table, cause, effect)
    elif wanted.pick in ("target", "choose"):
        cards = yield from _pick_among(table, cause, effect, cards)
        if not cards:
            yield declined(table, cause)
    elif wanted.pick == "random":
        table.state.rng.shuffle(cards)
        cards = cards[: wanted.count]
    if wanted.pick not in PRONOUNS:
        cause.it = cards
        if wanted.place not in ("target", "its"):
            cause.places = ()
    return cards


def how_many(table: Table, cause: Cause, wanted: Select) -> int:
    return amount(table, cause, wanted.counted) if wanted.counted else wanted.count


def pick_unseen(table: Table, cause: Cause, effect: Effect, kinds: Sequence[int]) -> Asking[int]:
    """One of some cards of a deck, which only the player sees. NOWHERE if they decline."""
    options: list[Option] = [("unseen", kind) for kind in sorted(set(kinds))]
    if table.state.discreet:  # a kind's number tells how many other cards the two decks hold
        coded = sorted((table.kinds[kind].code, kind) for kind in set(kinds))
        options = [("unseen", _Coded(kind, code)) for code, kind in coded]
    if effect.do != "keep_one":  # nobody can check that a deck holds what is sought
        options.append(DONE)
    args = (table.says(cause), Order(effect))
    option = yield Choice("zone.layout", cause.seat, "unseen", "{0}{1}.", options, args)
    return NOWHERE if option is DONE else int(option[1])


def _search(table: Table, cause: Cause, effect: Effect) -> Asking[list[Card]]:
    """The cards found are revealed, and the rest of the deck is shuffled."""
    seat, wanted, found = cause.seat, effect.cards, list[Card]()
    player = table.players[seat]
    while len(found) < how_many(table, cause, wanted):
        cards = (Card(0, kind, seat, seat, "deck") for kind in player.deck)
        fitting = [card.kind for card in cards if fits(table, cause, wanted, card)]
        kind = yield from pick_unseen(table, cause, effect, fitting)
        if kind == NOWHERE:
            break
        player.deck.remove(kind)
        found.append(table.new_card(kind, seat, "limbo"))
        player.limbo.append(found[-1])
    table.state.rng.shuffle(player.deck)
    cause.it, cause.revealed = found, [*cause.revealed, *found]
    args = (table.says(cause), Names(table.kinds, found) if found else "nothing")
    yield Step("zone.search", seat, "{0}{who} searches the deck, takes {1} and shuffles.", args)
    return found


def _nothing_to_act_on(table: Table, cause: Cause, effect: Effect) -> Step:
    args = (table.says(cause), Order(effect))
    if "deck" in effect.cards.zones:
        return Step("game.unread", cause.seat, "{0}{1}", (table.says(cause), NO_SEARCH))
    if effect.cards.pick == "me" and cause.card.gone:
        text = "{0}the card has changed zone, so “{1}” does nothing."
        return Step("timing.leaving-play", cause.seat, text, args)
    rule = "timing.targets" if effect.cards.pick == "target" else "timing.partial"
    return Step(rule, cause.seat, "{0}no card fits “{1}”, so that part is skipped.", args)


def declined(table: Table, cause: Cause) -> Step:
    return Step("timing.may", cause.seat, "{0}{who} declines.", (table.says(cause),))


def _pick_among(
    table: Table, cause: Cause, effect: Effect, cards: list[Card]
) -> Asking[list[Card]]:
    wanted, seat = effect.cards, cause.seat
    player = table.players[seat]
    targeted = wanted.pick == "target"
    budget = amount(table, cause, wanted.at_most or 0) if wanted.total else None
    picked: list[Card] = []
    count = how_many(table, cause, wanted)
    while (cards or not picked) and len(picked) < count:
        options: list[Option] = []
        forced = False  # nobody has to pay for Tough
        for card in cards:
            toll = 0
            if targeted and card.seat != seat and card not in cause.paid_for:
                toll = toughness(table, card)
            if toll <= player.ready:
                options.append(("card", card, toll))
                forced = forced or not toll
        if cards and not options:
            if not picked:
                text = "{0}{who} can't pay for Tough with {1} mana, and so has no target."
                yield Step("keyword.tough", seat, text, (table.says(cause), player.ready))
            break
        optional = wanted.up_to or wanted.count == ANY_NUMBER or (effect.may and not picked)
        if optional or not forced:
            options.append(DONE)
        option = options[0]
        # Asking about a lone card in hand keeps the opponent from learning that it was alone.
        if len(options) > 1 or "hand" in wanted.zones:
            rule = "timing.targets" if targeted else "timing.may"
            prompt = "{0}{1}. Choose another?" if picked and optional else "{0}{1}."
            args = (table.says(cause), Offer(effect), picked, cause)
            option = yield Choice(rule, seat, "card", prompt, options, args)
        if option is DONE:
            break
        _, card, toll = option
        if toll:
            player.ready -= toll
            cause.paid_for = (*cause.paid_for, card)
            text = "{who} pays {0} more mana to target {1}, which is Tough."
            yield Step("keyword.tough", seat, text, (toll, table.name(card)))
        picked.append(card)
        cards = [each for each in cards if each is not card]
        if budget is not None:
            budget -= measure(table, card, wanted.measure)
            cards = [each for each in cards if measure(table, each, wanted.measure) <= budget]
    return picked


def pick_place(
    table: Table,
    cause: Cause,
    effect: Effect,
    among: Sequence[int] = (),
    earlier: Sequence[int] = (),
) -> Asking[int]:
    """Any Expedition, or one of `among`. It becomes "that Expedition"."""
    options = [("place", place) for place in among] or _ANY_PLACE[cause.seat]
    option = options[0]
    if len(options) > 1:
        args = (table.says(cause), Order(effect), cause, earlier)
        option = yield Choice("timing.targets", cause.seat, "place", "{0}{1}.", options, args)
    cause.places = (option[1],)
    return option[1]


def pick_places(
    table: Table, cause: Cause, effect: Effect, earlier: Sequence[int] = ()
) -> Asking[Sequence[int]]:
    """`earlier` is where the same effect's other tokens are going."""
    if effect.place not in ("target", "split"):
        return places(table, cause, effect.place or "mine", effect.being)
    if not effect.being and effect.expeditions == 1 and not effect.up_to:
        return ((yield from pick_place(table, cause, effect, (), earlier)),)
    allowed = places(table, cause, effect.being)
    left = [option for option in _ANY_PLACE[cause.seat] if option[1] in allowed]
    picked: list[int] = []
    while left and len(picked) < effect.expeditions:
        options: list[Option] = [*left, DONE] if effect.up_to else [*left]
        option = options[0]
        if len(options) > 1:
            args = (table.says(cause), Order(effect), cause, earlier)
            option = yield Choice("timing.targets", cause.seat, "place", "{0}{1}.", options, args)
        if option is DONE:
            break
        left = [each for each in left if each != option]
        picked.append(option[1])
    cause.places = picked
    return picked


def pick_player(table: Table, cause: Cause, effect: Effect) -> Asking[int]:
    options = (("player", cause.seat), ("player", 1 - cause.seat))
    args = (table.says(cause), Order(effect), cause)
    prompt = "{0}choose who will {1}." if effect.who == "target" else "{0}{1}. Choose the player."
    prompt = "{0}{1}." if effect.do == "pick_player" else prompt
    _, player = yield Choice("timing.targets", cause.seat, "player", prompt, options, args)
    cause.player = seat = int(player)
    return seat


def toughness(table: Table, card: Card) -> int:
    return sum(
        amount(table, cause, rule.n)
        for cause, rule in rules_on(table, "tough", card)
        if card.zone in (rule.cards.zones or IN_PLAY)
    )
