"""Effects that are done several times, or that list options to choose among."""

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import DONE
from games.altered.engine.queries import amount
from games.altered.engine.resolving import action, possible, resolve
from games.altered.engine.speech import Order
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import Effect
from games.engine.events import Asking, Choice, Option, Step


@action("repeat")
def _repeat(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    times, parts = amount(table, cause, effect.n), effect.parts
    if (
        len(parts) == 1
        and parts[0] == Effect("choose", parts=parts[0].parts)
        and table.state.follows(RULES_5)
    ):
        # This is how "you may pick an option more than once" is written.
        return (yield from _choose_then_resolve(table, cause, parts[0], times, again=True))
    for _ in range(times):
        yield from resolve(table, cause, parts)
    return times > 0


@action("choose")
def _choose(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    times = amount(table, cause, effect.n)
    if table.state.follows(RULES_5):
        return (yield from _choose_then_resolve(table, cause, effect, times))
    left = list(range(len(effect.parts)))
    for _ in range(times):
        index = yield from _pick(table, cause, effect, _possible_now(table, cause, effect, left))
        if index is None:
            break
        left.remove(index)
        yield from resolve(table, cause, (effect.parts[index],))
    return len(left) < len(effect.parts)


def _choose_then_resolve(
    table: Table, cause: Cause, effect: Effect, times: int, again: bool = False
) -> Asking[bool]:
    left, chosen = list(range(len(effect.parts))), list[Effect]()
    for _ in range(times):
        # An earlier option may make a later one possible.
        offered = left if chosen else _possible_now(table, cause, effect, left)
        index = yield from _pick(table, cause, effect, offered)
        if index is None:
            break
        chosen.append(effect.parts[index])
        if not again:
            left.remove(index)
    yield from resolve(table, cause, chosen)
    return bool(chosen)


def _possible_now(table: Table, cause: Cause, effect: Effect, left: list[int]) -> list[int]:
    return [index for index in left if possible(table, cause, effect.parts[index])]


def _pick(table: Table, cause: Cause, effect: Effect, offered: list[int]) -> Asking[int | None]:
    if not offered:
        text = "{0}no option is left that can be carried out."
        yield Step("timing.modes", cause.seat, text, (table.says(cause),))
        return None
    options: list[Option] = [("mode", index) for index in offered]
    if effect.may:
        options.append(DONE)
    option = options[0]
    if len(options) > 1:
        args = (table.says(cause), Order(effect), cause)
        option = yield Choice("timing.modes", cause.seat, "mode", "{0}choose.", options, args)
    return None if option is DONE else int(option[1])
