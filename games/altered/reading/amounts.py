"""The grammar of numbers, and of what is counted."""

from functools import partial

from msgspec.structs import replace

from games.altered.reading.nouns import X, either, same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import ANY_NUMBER, Amount, Count, Select

RESULT = Count("result")

_NUMERALS = "one two three four five six seven eight nine ten eleven twelve"


def per(n: Amount, tally: Count | None) -> Amount | None:
    if tally is None:
        return n
    return replace(tally, times=n) if isinstance(n, int) else None


RULES: Rules = {
    "number": {
        "<digits>": lambda digits: int(digits) if int(digits) < ANY_NUMBER else None,
        **{word: n for n, word in enumerate(_NUMERALS.split(), 1)},
    },
    "amount": {
        "<number>": same,
        "a": 1,
        "x [+ <plus:number>]": partial(replace, X),
    },
    "mana": {
        "{ <number> }": same,
        "{x} [+ { <plus:number> }]": partial(replace, X),
    },
    "quantity": {
        "the [final|die's] result": RESULT,
        "the [total] number of <tally>": same,
        "my number of <word> counters": lambda word: Count("counters"),
        "the hand cost of a <cards:described>": partial(Count, "highest_cost"),
    },
    "tally": {
        "<cards:described>": partial(Count, "cards"),
        "<first:detailed> and [per] <second:detailed>": (
            lambda first, second: Count(cards=either(first, second))
        ),
        "mana orbs [in your mana zone]": Count("orbs"),
        "regions between your hero and companion": Count("distance"),
        "visible single - terrain regions": Count("single_terrains"),
        "base statistics of 0 among <cards:described>": partial(Count, "zeros"),
        "boosts among <cards:described>": partial(Count, "boosts"),
        "expeditions in <being:terrain>": partial(Count, "expeditions", place="all"),
        "expeditions <being:state> that you control": partial(Count, "expeditions", place="yours"),
        "(of your ascended expeditions|ascended expeditions you control)": Count(
            "expeditions", place="yours", being="ascended"
        ),
        "of my boosts": Count("boosts"),
        "other cards you played this turn": Count("played", Select()),
    },
}
