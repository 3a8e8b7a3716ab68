"""Which of the waiting Reactions resolves next."""

from collections.abc import Hashable, Sequence

from msgspec.structs import astuple, replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.state import Card
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import IT, ME, Effect
from games.engine.events import Asking, Choice, Option

_PLAIN_BOOSTS = (Effect("gain", ME, what="boost"), Effect("gain", IT, what="boost"))


def next_reaction(table: Table) -> Asking[int]:
    """Its index among those waiting."""
    waiting, seat = table.waiting, table.state.initiative
    own = [(index, cause) for index, cause in enumerate(waiting) if cause.seat == seat]
    if not own:
        seat, own = 1 - seat, list(enumerate(waiting))
    if len(own) == 1:
        return own[0][0]
    distinct: dict[Hashable, Option] = {}
    for index, cause in own:
        distinct.setdefault((cause.card.kind, cause.effects), ("reaction", index, cause.card))
    has_copies = len(distinct) < len(own) and table.state.follows(RULES_5)
    if has_copies and (len(distinct) > 1 or not _in_any_order(table, own[0][1].effects)):
        distinct = {}
        for index, cause in own:
            distinct.setdefault(_particulars(cause), ("reaction", index, cause.card))
    options = list(distinct.values())
    option = options[0]
    if len(options) > 1:
        prompt = "Several of your Reactions are waiting. Choose the next."
        option = yield Choice("timing.order", seat, "reaction", prompt, options, (waiting,))
    return int(option[1])


def _in_any_order(table: Table, effects: Sequence[Effect]) -> bool:
    """Boosts that no card reacts to come to the same, so nobody is asked to order them."""
    return "gains" not in table.library.triggers and all(
        isinstance(each.n, int) and replace(each, n=1) in _PLAIN_BOOSTS for each in effects
    )


def _particulars(cause: Cause) -> Hashable:
    """The same for two Reactions that no player could tell apart."""
    about = tuple(map(_looks, (cause.card, cause.last, *cause.it)))
    return cause.effects, about, tuple(cause.places), cause.player, cause.result


def _looks(card: Card) -> Hashable:
    return astuple(card)[1:]  # all but its id
