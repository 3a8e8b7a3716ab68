"""Which of the waiting Reactions resolves next."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from msgspec.structs import astuple, replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.state import Card
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import IT, ME, Effect, Word
from games.engine.events import Asking, Choice, Option

_ABOUT_ITS_PLACE = frozenset({"its", "its_other", "its_facing"})
_ABOUT_IT = _ABOUT_ITS_PLACE | {"it", "was", "watched", "owner", "controller"}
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
    if table.state.discreet:
        return False  # the card that reacts may be a hidden one
    return "gains" not in table.library.triggers and all(
        isinstance(each.n, int) and replace(each, n=1) in _PLAIN_BOOSTS for each in effects
    )


def _particulars(cause: Cause) -> Hashable:
    """The same for two Reactions that no player could tell apart."""
    words = _words_of(tuple(cause.effects))
    return (
        cause.effects,
        _looks(cause.card),
        _looks(cause.last),
        words & _ABOUT_IT and tuple(map(_looks, cause.it)),
        words & _ABOUT_ITS_PLACE and tuple(cause.places),
        "that" in words and cause.player,
        "result" in words and cause.result,
        "share_gift" in words and cause.gift,
    )


@lru_cache(maxsize=4096)
def _words_of(part: Hashable) -> frozenset[str]:
    """Every word of the vocabulary in a part of a definition."""
    if isinstance(part, Word):
        part = astuple(part)
    if isinstance(part, tuple):
        return frozenset().union(*map(_words_of, part))
    return frozenset([part] if isinstance(part, str) else [])


def _looks(card: Card) -> Hashable:
    return astuple(card)[1:]  # all but its id
