"""The grammar of a Unique's condition, which ends in a colon and governs all that follows it."""

from typing import NamedTuple

from msgspec.structs import replace

from games.altered.reading.actions import Effects, do
from games.altered.reading.conditions import Range, within
from games.altered.reading.linking import Sentence, joined, lacks_antecedent, parts_of
from games.altered.reading.parser import Rules
from games.altered.reading.passives import only_while
from games.altered.reading.sentences import provided
from games.altered.vocabulary import IT, Condition, Count, Effect, Select


class _Outcome(NamedTuple):
    """What follows the colon: the effects if the condition is met, and those if it isn't."""

    met: Effects
    unmet: Effects = ()


def _either_way(met: Effects, unmet: Effects) -> _Outcome | None:
    if not lacks_antecedent(unmet):
        return _Outcome(met, unmet)
    if len(met + unmet) > 2 or met[0].cards.pick != "target" or unmet[0].cards != IT:
        return None
    return _Outcome(met, (replace(unmet[0], cards=met[0].cards, may=met[0].may),))


def _or_one_token(met: Effects, site: Effect) -> _Outcome | None:
    is_like = len(met) == 1 and (met[0].do, met[0].to) == (site.do, site.to)
    return _Outcome(met, (replace(site, what=met[0].what),)) if is_like else None


def _after(lead: Effects, outcome: _Outcome, test: Condition | None = None) -> Effects | None:
    # The parts are dealt at random, so an "it" after the colon means the trigger's card. The
    # engine would take it for the card that the condition has picked since.
    picks = (each for each in parts_of(lead) if isinstance(each, Select))
    if lacks_antecedent(outcome.met) and any(each.pick not in ("me", "it") for each in picks):
        return None
    rest = Sentence("next", provided(test, *outcome)) if test else Sentence("done", outcome.met)
    effects = joined((Sentence("next", lead), rest))
    if effects and outcome.unmet and len(effects) == len(lead):  # it all hangs on the lead
        return (*effects[:-1], replace(effects[-1], otherwise=outcome.unmet))
    return effects


def _on_a(lead: Effects, span: Range, outcome: _Outcome) -> Effects | None:
    return _after(lead, outcome, within(Count("result"), span))


RULES: Rules = {
    "outcome": {
        "<met:effects>": _Outcome,
        "<met:step> , otherwise <unmet:step> .": _either_way,
        "<met:action> , otherwise create one <site> .": _or_one_token,
    },
    "effects": {
        "<test:proviso> : <outcome>": lambda test, outcome: provided(test, *outcome),
        "<lead:step> . (if you do|<test:proviso>) : <outcome>": _after,
        "<lead:step> . on a <span:faces> : <outcome>": _on_a,
        "after rest : <parts:effects>": do("after_rest"),
    },
    "passives": {"<test:proviso> : <passives:passive> .": only_while},
}
