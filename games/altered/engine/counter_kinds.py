"""Which counters an effect adds or removes, on a card that has both boosts and others."""

from games.altered.engine.changes import RULES_5
from games.altered.engine.state import Card
from games.altered.engine.table import Cause, Table
from games.engine.events import Asking, Choice


def kind_to_augment(table: Table, cause: Cause, card: Card) -> Asking[str]:
    if not (card.boosts and card.counters and table.state.follows(RULES_5)):
        return card.counter if card.counters else "boost"
    options = (("counter", card.counter), ("counter", "boost"))
    args = (table.says(cause), table.name(card))
    _, what = yield Choice(
        "keyword.augment", cause.seat, "counter", "{0}what will {1} gain?", options, args
    )
    return str(what)


def boosts_to_remove(table: Table, cause: Cause, card: Card, what: str, number: int) -> Asking[int]:
    """How many of the `number` counters that a card gives up are boosts."""
    most = min(number, card.boosts) if what in ("boost", "counter", "") else 0
    fewest = max(0, number - card.counters)
    if what == "boost" or fewest >= most or not table.state.follows(RULES_5):
        return most
    options = [("counters", n, number - n, card.counter) for n in range(fewest, most + 1)]
    prompt, args = "{0}what will {1} give up?", (table.says(cause), table.name(card))
    option = yield Choice("card.counters", cause.seat, "counter", prompt, options, args)
    return int(option[1])
