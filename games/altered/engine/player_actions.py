"""What effects have a player do."""

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import (
    pick_cards,
    pick_player,
    pick_unseen,
)
from games.altered.engine.moves import (
    announce,
    draw,
    from_deck,
    grow,
    nothing_left,
    refill,
    send,
)
from games.altered.engine.queries import amount, rules_for
from games.altered.engine.resolving import Victory, action
from games.altered.engine.speech import Names, Order
from games.altered.engine.state import Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import happened, player_did, received
from games.altered.vocabulary import Effect, Select
from games.engine.events import Asking, Choice, Many, Step

_SABOTAGE = Effect("sabotage", Select("target", ("reserve",), up_to=True))
_KEEP_ONE = Effect("send", Select("choose", ("limbo",), "you"), to="reserve")


@action("draw")
def _draw(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    count = amount(table, cause, effect.n)
    return count > 0 and bool(
        (yield from draw(table, cause.seat, count, "keyword.draw", table.says(cause)))
    )


@action("grow")
def _grow(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    count = amount(table, cause, effect.n)
    return grow(table, cause.seat, count, "mana.orbs", table.says(cause), ready=False)


@action("resupply")
def _resupply(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    seat, says, done = cause.seat, table.says(cause), False
    for _ in range(amount(table, cause, effect.n)):
        if replacing := rules_for(table, "resupply_two", seat):
            done = yield from _resupply_from_two(table, replacing[0][0])
            if table.state.follows(RULES_5):
                cause.it = ()  # no card was Resupplied
            continue
        if not table.players[seat].deck:
            yield from refill(table, seat)
        cause.it = cards = from_deck(table, seat, 1, "reserve")
        if not cards:
            yield nothing_left(seat, says)
            break
        done, card = True, cards[0]
        happened(
            table, "reserved", Card(card.id, card.kind, seat, seat, "deck"), card, "deck", new=cards
        )
        player_did(table, "draws", seat, new=cards)
        received(table, seat, Effect("resupply", what=effect.what))
        rule, text = "keyword.resupply", "{0}{who} Resupplies {1}."
        if effect.what:
            card.exhausted = True
            happened(table, "exhausts", card, card, by=seat)
            rule, text = "keyword.exhausted-resupply", "{0}{who} Resupplies {1}, exhausted."
        yield Step(rule, seat, text, (says, table.name(card)))
        yield from announce(table.kinds[card.kind], seat)
    return done


def _resupply_from_two(table: Table, cause: Cause) -> Asking[bool]:
    text = "{0}instead of a Resupply, {who} turns up {1}."
    if not (yield from _turn_up(table, cause, 2, "timing.replacement", text)):
        return False
    kept = yield from pick_cards(table, cause, _KEEP_ONE)
    yield from send(table, kept, "reserve", "timing.replacement", revealed=kept)
    rest = [card for card in cause.revealed if not card.gone]
    yield from send(table, rest, "discard", "timing.replacement", revealed=rest)
    return True


@action("reveal")
def _reveal(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    count = amount(table, cause, effect.n)
    return _turn_up(table, cause, count, "zone.layout", "{0}{who} turns up {1} from the deck.")


def _turn_up(table: Table, cause: Cause, count: int, rule: str, text: str) -> Asking[bool]:
    seat, says = cause.seat, table.says(cause)
    if len(table.players[seat].deck) < count:
        yield from refill(table, seat)
    cause.it = cards = from_deck(table, seat, count, "limbo")
    cause.revealed = [*cause.revealed, *cards]
    if not cards:
        yield nothing_left(seat, says)
        return False
    yield Step(rule, seat, text, (says, Names(table.kinds, cards)))
    return True


@action("sabotage")
def _sabotage(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    says = table.says(cause)
    if not any(player.reserve for player in table.players):
        cause.it = ()
        text = "{0}both Reserves are empty, so there is nothing to Sabotage."
        yield Step("keyword.sabotage", cause.seat, text, (says,))
        return False
    wanted = _SABOTAGE
    if effect.cards.pick != "me":  # only some cards will do
        only = replace(effect.cards, pick="target", zones=("reserve",), up_to=True)
        wanted = Effect("sabotage", only)
    cards = yield from pick_cards(table, cause, wanted)
    cause.it = yield from send(table, cards, "discard", "keyword.sabotage", says, by=cause.seat)
    table.before.update((now.id, was) for was, now in zip(cards, cause.it, strict=True))
    return bool(cards)


@action("pay")
def _pay(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    player, price = table.players[cause.seat], amount(table, cause, effect.n)
    paid = player.ready >= price
    player.ready -= price * paid
    text = "{0}{who} pays {1} mana, and has {2} left." if paid else "{0}{who} can't pay {1} mana."
    yield Step("mana.pay", cause.seat, text, (table.says(cause), price, player.ready))
    return paid


@action("pay_x")
def _pay_x(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    player, says = table.players[cause.seat], table.says(cause)
    options = [
        ("number", n) for n in range(min(amount(table, cause, effect.n), player.ready), -1, -1)
    ]
    prompt, args = "{0}choose X, the mana to pay.", (says, Order(effect), cause)
    _, cause.result = yield Choice("cost.x", cause.seat, "number", prompt, options, args)
    player.ready -= cause.result
    text = "{0}X is {1}. {who} pays that much mana, and has {2} left."
    yield Step("cost.x", cause.seat, text, (says, cause.result, player.ready))
    return True


@action("pick_player")
def _pick_player(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    seat = yield from pick_player(table, cause, effect)
    yield Step("timing.targets", seat, "{0}{who} is the player picked.", (table.says(cause),))
    return True


@action("keep_one")
def _keep_one(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    seat, says, count = cause.seat, table.says(cause), amount(table, cause, effect.n)
    player = table.players[seat]
    if len(player.deck) < count:
        yield from refill(table, seat)
    if not player.deck or not count:
        yield nothing_left(seat, says)
        return False
    seen = player.deck[-count:]
    kept = yield from pick_unseen(table, cause, effect, seen)
    seen.remove(kept)
    player.deck[-count:] = [*seen, kept]
    from_deck(table, seat, 1, "hand")
    text = "{0}{who} looks at {1} from the deck, and keeps one"
    args = (says, Many(len(seen) + 1, "card"), table.kinds[kept].name)
    yield Step("keyword.put", seat, text + ".", args, text + ": {2}.")
    rest = from_deck(table, seat, len(seen), "limbo")
    yield from send(table, rest, "discard", "keyword.discard", revealed=rest)
    return True


@action("extra_turn")
def _extra_turn(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    player = table.players[cause.seat]
    can = table.state.phase == "Afternoon" and not player.passed
    player.extra_turns += can
    text = "{0}{who} will take another turn." if can else "{0}{who} has no more turns today."
    yield Step("afternoon.turns", cause.seat, text, (table.says(cause),))
    return can


@action("ready_orbs")
def _ready_orbs(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    player = table.players[cause.seat]
    count = min(amount(table, cause, effect.n), len(player.mana) - player.ready)
    player.ready += count
    args = (table.says(cause), Many(count, "Mana Orb"), player.ready)
    yield Step("keyword.ready", cause.seat, "{0}{who} readies {1}, and has {2} mana.", args)
    return count > 0


@action("after_you")
def _after_you(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    table.turn_over = True
    text = "{0}After You. {who} ends the turn without passing."
    yield Step("keyword.after-you", cause.seat, text, (table.says(cause),))
    return True


@action("pass")
def _pass(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    if table.state.phase != "Afternoon" or table.players[cause.seat].passed:
        text = "{0}{who} has no turns left to give up by passing."
        yield Step("afternoon.pass", cause.seat, text, (table.says(cause),))
        return False
    yield pass_for_the_day(table, cause.seat)
    return True


def pass_for_the_day(table: Table, seat: int) -> Step:
    player, is_last = table.players[seat], table.players[1 - seat].passed
    player.passed, player.extra_turns = True, 0
    if "passes" in table.library.triggers:
        player_did(table, "passes", seat, what="last" if is_last else "")
    if is_last:
        return Step("afternoon.pass", seat, "{who} passes too, which ends the Afternoon.")
    player_did(table, "passes_first", seat)
    return Step("afternoon.pass", seat, "{who} passes, and takes no more turns today.")


@action("go_first")
def _go_first(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    table.state.first = cause.seat
    text = "{0}{who} takes the First Player marker."
    yield Step("morning.first-player", cause.seat, text, (table.says(cause),))
    return True


@action("win")
def _win(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    raise Victory(cause.seat, table.name(cause.card))
