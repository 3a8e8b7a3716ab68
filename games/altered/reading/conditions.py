"""The grammar of what follows "if" and "unless"."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from games.altered.reading.nouns import both, either, same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import IT, ME, STATUSES, WAS, Condition, Count, Measure, Place, Select

Range = tuple[int, int | None]
SOME: Range = (1, None)
NONE: Range = (0, 0)
FIRST_PLAYER = Condition("first_player")
_BOTH: Range = (2, None)
_SINGLE_PLACES = ("mine", "its", "facing", "hero", "companion")
_FEWER_IN_RESERVE = Condition(
    cards=Select(zones=("reserve",), whose="opponent"),
    at_least=Count(cards=Select(zones=("reserve",), whose="you"), plus=1),
)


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


def _lie(cards: Select, details: Select, span: Range = SOME) -> Condition | None:
    described = both(cards, details)
    return _there_are(described, span) if described else None


def _one_or_other(first: Condition, second: Condition) -> Condition | None:
    if any(each != Condition(cards=each.cards) for each in (first, second)):
        return None
    if first.cards.pick != "all" or second.cards.pick != "all":
        return None
    return Condition(cards=either(first.cards, second.cards))


def _cost_was(measure: Measure, bound: Select) -> Condition | None:
    return _is(WAS, replace(bound, measure=measure))


def _differ(span: Range, cards: Select, measure: Measure) -> Condition | None:
    return within(Count("different", cards, measure=measure), span) if span[1] is None else None


def _total(measure: Measure, cards: Select, n: int) -> Condition:
    return Condition("total", cards, measure=measure, at_least=n)


RULES: Rules = {
    "span": {
        "(<n:number> or more|at least <n:number>)": lambda n: (n, None),
        "(<n:number> or less|at most <n:number>)": lambda n: (0, n),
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
    "proviso": {
        "if <test>": same,
        "unless <test>": negated,
        "if <first:test> or if <second:test>": _one_or_other,
    },
    "uses": {"{d}": "supports_used", "{t}": "exhausts_used"},
    "test": {
        "(you are|you're) [the] first player": FIRST_PLAYER,
        "((you are|you're) not [the]|your opponent is) first player": negated(FIRST_PLAYER),
        "you control <span> <cards:described>": partial(_there_are, whose="you"),
        "you control <cards:any>": partial(_there_are, whose="you"),
        "you control it": _is(IT, Select(whose="you")),
        "an opponent controls <span> <cards:described>": partial(_there_are, whose="opponent"),
        "you control <a:any> , <b:any> and [yet] <c:any>": _one_of_each_status,
        "you have <span> <tally>": _you_have,
        "(there are|there is|there's) <span> <tally>": within,
        "(there is|there's) <cards:any>": _there_are,
        "(there is|there's) <cards:any> in each of your expeditions": (
            lambda cards: within(Count("holding", cards, "yours"), _BOTH)
        ),
        "<span> <cards:head> are <details>": _lie,
        "<n:number> <cards:head> or more are <details>": (
            lambda n, cards, details: _lie(cards, details, (n, None))
        ),
        "<span> <cards:described> have a different <measure> [stat]": _differ,
        "the total <measure> of <cards:described> is { <n:number> } or more": _total,
        "<cards:any> has a {d} ability": partial(_there_are, status=("supporting",)),
        "a <of:uses> ability was activated this turn": Condition,
        "you discarded <cards:any> this turn": partial(Condition, "discarded"),
        "you discarded a <kinds> this way": lambda kinds: _is(IT, Select(kinds=kinds)),
        "played from your hand": Condition("played", Select("it", ("hand",))),
        "its <measure> was <bound>": _cost_was,
        "you have less cards in reserve than target opponent": _FEWER_IN_RESERVE,
        "i'm the only <cards:head> in my expedition": partial(
            _there_are, span=NONE, place="mine", other=True
        ),
        "your <zones> isn't empty": partial(_there_are, Select(whose="you"), SOME),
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
            lambda place, being: _expedition(being, place) if place in _SINGLE_PLACES else None
        ),
        "<span> of your expeditions (is|are) <being:state>": partial(_expedition, place="yours"),
        "one of your expeditions is <being:state>": partial(_expedition, place="yours"),
        "(each|both) of your expeditions (is|are) <being:state>": partial(
            _expedition, place="yours", span=_BOTH
        ),
        "(each|both) of your expeditions (is|are) behind or tied": _expedition(
            "not_ahead", "yours", _BOTH
        ),
        "neither of (my|your) expeditions is <being:state>": partial(
            _expedition, place="yours", span=NONE
        ),
        "i'm facing an expedition <being:state>": partial(_expedition, place="facing"),
        "i'm facing <span> <cards:described>": partial(_there_are, place="facing"),
        "<subject:is> <traits>": lambda subject, traits: _is(subject, Select(status=traits)),
        "<subject:is> not <traits>": lambda subject, traits: _is(subject, Select(but=traits)),
        "<subject:is> <cards:any>": _is,
        "it's in your <zones>": lambda zones: _is(IT, Select(zones=zones, whose="you")),
        "it's in a terrain where its base statistic is 0": _is(IT, Select(status=("zero_here",))),
        "it's facing me": _is(IT, Select(place="facing")),
    },
}
