"""How likely the first rule found is to be the answer. A wrong one must not look sure."""

from collections.abc import Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from rules.models import Rule
from rules.search import words
from rules.search.finding import RANKED, Hit
from rules.search.query import Query

_CLEAR_LEAD = 8.0


class Evidence(NamedTuple):
    lead: float  # how far the first score is above all the others together
    coverage: float  # the share of the query's words that the rule holds
    likeness: float  # to its closest `also` phrase
    unknown: float  # the share of the query's words that no rule holds
    base: float = 1


# A logistic regression: `python -m tests.rules.search.quality fit` prints these.
WEIGHTS = Evidence(lead=0.48, coverage=0.79, likeness=0.75, unknown=-2.32, base=-1.11)
# The fit is on harder cases than players' questions: of those that pass this, 98% are right.
SURE = 0.65


def is_sure(hits: Sequence[Hit[Rule]], query: Query) -> bool:
    """Whether to show the first of these as the answer."""
    if not hits or not hits[0].reading.weight:  # a rule's number, or a phrase of small words
        return len(hits) == 1
    signals = hits[0].index.profile(hits[0].place).signals(hits[0].reading)
    if signals.other_mode and not signals.verbatim:
        return False
    # One word is too little to go by, unless the rule is named for it.
    if hits[0].reading.topics == 1 and not (signals.whole_title or signals.defines):
        return False
    return not _fits_another_game(hits, query) and chance(evidence(hits, query)) >= SURE


def _fits_another_game(hits: Sequence[Hit[Rule]], query: Query) -> bool:
    """Each game has its own answer to "who goes first", however much better one is worded."""
    game, held = hits[0].game, hits[0].coverage(query)
    others = (hit for hit in hits[:RANKED] if hit.game is not game)
    return game.slug not in query.named and any(hit.coverage(query) >= held for hit in others)


def chance(found: Evidence) -> float:
    return 1 / (1 + exp(-sum(map(mul, found, WEIGHTS))))


def evidence(hits: Sequence[Hit[Rule]], query: Query) -> Evidence:
    best, reading = hits[0], hits[0].reading
    profile = best.index.profile(best.place)
    scale = best.score / profile.score(reading)  # a hit's score also weighs its game
    rivals = sum(exp((hit.score - best.score) / scale) for hit in hits[1:RANKED])
    asked = set(words.telling(query.stems)) - words.HINTS
    return Evidence(
        lead=-log(rivals + exp(-_CLEAR_LEAD)),
        coverage=best.coverage(query),
        likeness=profile.signals(reading).like_a_question,
        unknown=max(1 - reading.topics / max(len(asked), 1), 0),
    )
