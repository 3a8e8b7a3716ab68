"""The grammar of what follows "if" and "unless"."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from games.altered.reading.nouns import both, same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import IT, ME, STATUSES, Condition, Count, Place, Select

Range = tuple[int, int | None]
SOME: Range = (1, None)
NONE: Range = (0, 0)
FIRST_PLAYER = Condition("first_player")


def negated(test: Condition) -> Condition:
    return replace(test, unless=not test.unless)


def within(tally: Count, span: Range = SOME) -> Condition:
    return Condition(**asdict(tally), at_least=span[0], at_most=span[1])


def _there_are(cards: Select, span: Range = SOME, **fields: Any) -> Condition | None:
    described = both(cards, Select(**fields))
    return within(Count(cards=described), span) if described else None


def _is(subject: Select, cards: Select) -> Condition | None:
    return _there_are(cards, pick=subject.pick)


def _expedition(being: Place, place: Place = "mine", span: Range = SOME) -> Condition:
    return within(Count("expeditions", place=place, being=being), span)


def _you_have(span: Range, tally: Count) -> Condition | None:
    if tally.of == "cards":
        return _there_are(tally.cards, span, whose="you")
    return within(tally, span) if tally.of == "orbs" or tally.cards.whose == "you" else None


def _one_of_each_status(a: Select, b: Select, c: Select) -> Condition | None:
    wanted = {Select(kinds=("character",), status=(status,)) for status in STATUSES}
    said = {replace(cards, other=False) for cards in (a, b, c)}
    return Condition("three_statuses") if said == wanted and b.other and c.other else None


def _has(subject: Select, span: Range, counter: str) -> Condition:
    return within(Count("boosts" if counter == "boost" else "counters", subject), span)


RULES: Rules = {
    "span": {
        "(<n:number> or more|at least <n:number>)": lambda n: (n, None),
        "<n:number> or less": lambda n: (0, n),
        "less than <n:number>": lambda n: (0, n - 1),
        "only <n:number>": lambda n: (n, n),
        "no": NONE,
        "a": SOME,
    },
    "faces": {
        "<n:number> +": lambda n: (n, None),
        "<low:number> - <high:number>": lambda low, high: (low, high),
        "<n:number>": lambda n: (n, n),
    },
    "is": {"(i'm|i am|i was)": ME, "(it's|it is)": IT},
    "proviso": {"if <test>": same, "unless <test>": negated},
    "test": {
        "you are [the] first player": FIRST_PLAYER,
        "(you are not [the]|your opponent is) first player": negated(FIRST_PLAYER),
        "you control <span> <cards:described>": partial(_there_are, whose="you"),
        "an opponent controls <span> <cards:described>": partial(_there_are, whose="opponent"),
        "you control <a:any> , <b:any> and [yet] <c:any>": _one_of_each_status,
        "you have <span> <tally>": _you_have,
        "(there are|there is|there's) <span> <tally>": within,
        "your <zones> is empty": partial(_there_are, Select(whose="you"), NONE),
        "<span> single - terrain regions are visible": partial(within, Count("single_terrains")),
        "the result is <span:faces>": partial(within, Count("result")),
        "<subject:pronoun> (have|has|had) <span> <counter>": _has,
        "i have <n:number> boosts or less": lambda n: _has(ME, (0, n), "boost"),
        "your hero has <span> <counter>": partial(_has, Select(zones=("hero",), whose="you")),
        "(i'm|i am) <being:state>": _expedition,
        "(i'm|i am) not <being:state>": lambda being: negated(_expedition(being)),
        "(it's|it is|it was) <being:state>": partial(_expedition, place="its"),
        "it (isn't|wasn't) <being:state>": lambda being: negated(_expedition(being, "its")),
        "you put <cards:any> in reserve this way": partial(_is, IT),
        "<place> is <being:state>": (
            lambda place, being: (
                _expedition(being, place) if place in ("mine", "its", "facing") else None
            )
        ),
        "<span> of your expeditions (is|are) <being:state>": partial(_expedition, place="yours"),
        "each of your expeditions is behind or tied": _expedition("not_ahead", "yours", (2, None)),
        "neither of (my|your) expeditions is <being:state>": partial(
            _expedition, place="yours", span=NONE
        ),
        "i'm facing an expedition <being:state>": partial(_expedition, place="facing"),
        "i'm facing <span> <cards:described>": partial(_there_are, place="facing"),
        "<subject:is> <traits>": lambda subject, traits: _is(subject, Select(status=traits)),
        "<subject:is> not <traits>": lambda subject, traits: _is(subject, Select(but=traits)),
        "<subject:is> <cards:any>": _is,
        "it's facing me": _is(IT, Select(place="facing")),
    },
}
