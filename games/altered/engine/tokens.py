"""Creating tokens."""

from games.altered.engine.choosing import (
    pick_place,
    pick_places,
)
from games.altered.engine.moves import (
    arrive,
)
from games.altered.engine.queries import amount
from games.altered.engine.resolving import action
from games.altered.engine.state import NOWHERE, SIDES, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import happened, received
from games.altered.vocabulary import Effect
from games.engine.events import Asking, Step


@action("create")
def _create(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    kind, count = table.library.tokens[effect.what], amount(table, cause, effect.n)
    where: list[int] = []
    zone = "reserve" if effect.to == "reserve" else table.kinds[kind].home
    if zone != "expedition":
        where = [NOWHERE] * count
    elif effect.place == "split":
        for _ in range(count):
            where += yield from pick_places(table, cause, effect, tuple(where))
    elif count:
        named = yield from pick_places(table, cause, effect)
        if len(named) > 1 and effect.place in ("mine", "its", "facing"):  # a Gigantic card's
            for _ in range(count):
                where.append((yield from pick_place(table, cause, effect, named)))
        else:
            where = [place for place in named for _ in range(count)]
    tokens: list[Card] = []
    cause.it = tokens
    for place in dict.fromkeys(where):
        yield _place_tokens(table, cause, kind, zone, place, where.count(place), tokens)
    for token in tokens:
        if zone != "reserve":
            arrive(table, token, together=tokens)
        if "creates" in table.library.triggers:
            happened(table, "creates", token, token, by=cause.card.seat, new=tokens)
        if table.library.watches_draws:
            received_token(table, token)
    if not tokens:
        yield Step("keyword.create", cause.seat, "{0}no token is created.", (table.says(cause),))
    return bool(tokens)


@action("create_signature")
def _create_signature(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    for hero in table.players[cause.seat].hero:
        if name := table.kinds[hero.kind].signature:
            return (yield from _create(table, cause, Effect("create", what=name, to="reserve")))
    cause.it = ()
    text = "{0}{who} has no Hero with a Signature token."
    yield Step("card.signature", cause.seat, text, (table.says(cause),))
    return False


def received_token(table: Table, token: Card) -> None:
    same = Effect("create", what=table.name(token), place="target", being="yours")
    if token.zone != "expedition":
        same = Effect(
            "create", what=same.what, to="reserve" if token.zone == "reserve" else "landmarks"
        )
    received(table, token.seat, same)


def _place_tokens(
    table: Table, cause: Cause, kind: int, zone: str, place: int, count: int, made: list[Card]
) -> Step:
    seat, token = cause.seat if place == NOWHERE else place >> 1, table.kinds[kind]
    tokens = [table.new_card(kind, seat, zone, place) for _ in range(count)]
    table.zone(seat, zone).extend(tokens)
    made += tokens
    text = (
        "{0}a new {1} joins {who}'s {3}." if count == 1 else "{0}{2} {1} tokens join {who}'s {3}."
    )
    where = zone.title() if place == NOWHERE else f"{SIDES[place & 1]} Expedition"
    return Step("keyword.create", seat, text, (table.says(cause), token.name, count, where))
