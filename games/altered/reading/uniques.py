"""The grammar of a Unique's condition, which ends in a colon and governs all that follows it."""

from functools import partial
from typing import Literal

from games.altered.reading.actions import Effects
from games.altered.reading.conditions import Range, within
from games.altered.reading.linking import Sentence, joined, lacks_antecedent, parts_of
from games.altered.reading.parser import Rules
from games.altered.reading.passives import only_while
from games.altered.reading.sentences import provided
from games.altered.vocabulary import Condition, Count, Select


def _after(
    link: Literal["next", "done"], lead: Effects, effects: Effects, test: Condition | None = None
) -> Effects | None:
    # The parts are dealt at random, so an "it" after the colon means the trigger's card. The
    # engine would take it for the card that the condition has picked since.
    picks = (each for each in parts_of(lead) if isinstance(each, Select))
    if lacks_antecedent(effects) and any(each.pick not in ("me", "it") for each in picks):
        return None
    outcome = provided(test, effects) if test else effects
    return joined((Sentence("next", lead), Sentence(link, outcome)))


def _on_a(lead: Effects, span: Range, effects: Effects) -> Effects | None:
    return _after("next", lead, effects, within(Count("result"), span))


RULES: Rules = {
    "effects": {
        "<test:proviso> : <effects>": provided,
        "<lead:step> . if you do : <effects>": partial(_after, "done"),
        "<lead:step> . <test:proviso> : <effects>": partial(_after, "next"),
        "<lead:step> . on a <span:faces> : <effects>": _on_a,
    },
    "passives": {"<test:proviso> : <passives:passive> .": only_while},
}
