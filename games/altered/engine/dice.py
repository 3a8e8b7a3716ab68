"""Rolling a die, and what changes its result."""

from collections.abc import Sequence

from games.altered.engine.choosing import (
    counters_on,
)
from games.altered.engine.moves import (
    NO,
    YES,
    refill,
)
from games.altered.engine.queries import amount, rules_for
from games.altered.engine.resolving import action, possible, resolve
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import player_did
from games.altered.vocabulary import Condition, Effect, Select
from games.engine.events import Asking, Choice, Flow, Step
from games.words import listed


@action("roll")
def _roll(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    seat, says, rng = cause.seat, table.says(cause), table.state.rng
    dice = [rng.roll(6) for _ in range(1 + len(rules_for(table, "extra_die", seat)))]
    result = dice[0]
    yield Step("keyword.roll", seat, "{0}{who} rolls {1}.", (says, listed(list(map(str, dice)))))
    if len(set(dice)) > 1:
        options = [("die", face) for face in sorted(set(dice), reverse=True)]
        _, result = yield Choice("keyword.roll", seat, "die", "{0}keep one die.", options, (says,))
        yield Step("keyword.roll", seat, "{0}{who} keeps the {1}.", (says, result))
    for source, passive in rules_for(table, "die_bonus", seat):
        if not all(possible(table, source, cost) for cost in passive.effects):
            continue
        args = (table.says(source), result, result + 1)
        if (
            yield Choice("keyword.roll", seat, "bonus", "{0}make the {1} a {2}?", (YES, NO), args)
        ) is YES:
            yield from resolve(table, source, passive.effects)
            result += 1
            yield Step("keyword.roll", seat, "{0}{who} makes the {1} a {2}.", args)
    cause.result = result
    for source, passive in rules_for(table, "roll_reveals", seat):
        yield from _reveal_with_roll(table, source, passive.effects, result)
    player_did(table, "rolls", seat, result)
    return True


def _reveal_with_roll(table: Table, cause: Cause, effects: Sequence[Effect], result: int) -> Flow:
    """The card is shown now, but stays in the deck until the Reaction to that resolves."""
    player = table.players[cause.seat]
    if not player.deck:
        yield from refill(table, cause.seat)
    if player.deck:
        name = table.kinds[player.deck[-1]].name
        still_there = Condition(cards=Select("it", named=name))
        cause.result = result
        cause.effects = (Effect("reveal"), Effect("if", test=still_there, then=tuple(effects)))
        table.waiting.append(cause)
        text = "{0}the top card of {who}'s deck is {1}."
        yield Step("keyword.roll", cause.seat, text, (table.says(cause), name))


@action("raise_result")
def _raise_result(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    rolled, rise = cause.result, amount(table, cause, effect.n)
    if effect.what:  # by as many counters as the player spends
        held = counters_on(cause.card, effect.what)
        if not held:
            return False
        options = [("number", n) for n in range(held + 1)]
        prompt = "{0}the result is {1}. How many counters will you spend to raise it?"
        asked = (table.says(cause), rolled)
        _, rise = yield Choice("keyword.spend", cause.seat, "raise", prompt, options, asked)
        if not rise:
            return False
        yield from resolve(table, cause, (Effect("spend", n=rise, what=effect.what),))
    cause.result = rolled + rise
    args = (table.says(cause), cause.result)
    yield Step("keyword.roll", cause.seat, "{0}the result rises to {1}.", args)
    return True
