"""Readings are reviewed by their wording, so two that differ must not be worded alike."""

from collections import defaultdict

import pytest
from msgspec.structs import replace

from games.altered.clauses import sentences
from games.altered.vocabulary import IT, WAS, WATCHED, Condition, Count, Effect, Passive, Select

TARGET = Select("target", kinds=("character",))
DRAW, RESULT = Effect("draw"), Count("result")
MAY_PAY = Effect("pay", may=True)
SOME = Condition(cards=Select(whose="you"))


def variations(word, **fields):
    return [word, *(replace(word, **{name: each}) for name in fields for each in fields[name])]


SELECTS = variations(
    TARGET,
    pick=("all", "choose", "random"),
    zones=(("reserve",), ("expedition", "reserve"), ("expedition", "hero")),
    whose=("you", "opponent", "target", "that"),
    status=(("completed",), ("countered",), ("supporting",), ("zero_here",)),
    but=(("token",), ("it",)),
    other=(True,),
    place=("mine", "its_facing"),
    being=("behind",),
    at_least=(2,),
    at_most=(2, RESULT),
    count=(2,),
    up_to=(True,),
    either=((Select(whose="you"),),),
    named=("it", "Kappa"),
    greatest=(True,),
    counted=(RESULT,),
)
CONDITIONS = variations(
    replace(SOME, at_least=2),
    of=("boosts", "highest", "total", "different", "holding", "played", "discarded", "orbs"),
    times=(2,),
    plus=(1,),
    most=(3,),
    at_least=(1, 3),
    at_most=(2, 4),
    unless=(True,),
    also=((SOME,),),
)
EFFECTS = {
    "selectors": [Effect("exhaust", cards) for cards in (*SELECTS, IT, WAS, WATCHED)],
    "conditions": [Effect("if", test=test, then=(DRAW,)) for test in CONDITIONS],
    "tokens": variations(
        Effect("create", what="Brassbug", place="target"),
        n=(2,),
        to=("reserve",),
        place=("yours", "split"),
        being=("opponents",),
        expeditions=(2,),
        up_to=(True,),
        who=("opponent", "each", "controller", "my_owner"),
    ),
    "plays": variations(
        Effect("play", IT), what=("free", "free_as_hand", "hand_cost"), n=(2,), limit=(1,)
    ),
    "scopes": [
        *variations(MAY_PAY, then=((DRAW,),), otherwise=((DRAW,),), test=(SOME,)),
        Effect("all", parts=(MAY_PAY, DRAW)),
        Effect("all", may=True, parts=(Effect("pay"), DRAW)),
        Effect("pay", who="opponent", then=(DRAW,)),
        Effect("pay", who="opponent", then=(replace(DRAW, who="opponent"),)),
        *(Effect("impose", passives=(Passive("tough", n=n),)) for n in (1, 2)),
    ],
}


@pytest.mark.parametrize("effects", EFFECTS.values(), ids=EFFECTS)
def test_effects_that_differ_in_one_field_are_worded_differently(effects):
    by_wording = defaultdict(list)
    for effect in effects:
        by_wording[sentences((effect,))].append(effect)
    assert [text for text, alike in by_wording.items() if len(alike) > 1] == []
