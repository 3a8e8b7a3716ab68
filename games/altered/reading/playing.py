"""The grammar of playing cards by an effect, of the next card played, and of changes to costs."""

from functools import partial

from msgspec.structs import replace

from games.altered.reading.actions import PLAYABLE, Effects, befall, do
from games.altered.reading.nouns import both, same
from games.altered.reading.parser import WORDING, Rules
from games.altered.reading.passives import YOURS, Passives, holds
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    Amount,
    Count,
    Effect,
    Measure,
    Passive,
    Place,
    Select,
)

_IN_YOUR_RESERVE = Select(zones=("reserve",), whose="you")


def _play(
    cards: Select, price: tuple[int, str] = (0, ""), place: Place = "", limit: int = 0
) -> Effects | None:
    if cards.pick == "choose" and cards.whose in ("any", "you"):
        cards = replace(cards, zones=cards.zones or PLAYABLE.zones, whose="you")
    elif cards.pick not in ("me", "it"):
        return None
    return do("play")(cards=cards, n=price[0], what=price[1], place=place, limit=limit)


def _next_gains(coming: Effect, fate: Effects) -> Effects:
    return (replace(coming, parts=befall(IT, fate)),)


def _next_costs(coming: Effect, n: Amount = ANY_NUMBER, limit: int = 0) -> Effects:
    return (replace(coming, do="discount", n=n, limit=limit),)


def _coming(cards: Select, what: str, more: Select | None = None) -> Effect | None:
    described = both(cards, more)
    if described is None:
        return None
    return Effect("next", replace(described, whose="any"), what=what)


def _next_to_join(cards: Select, fate: Effects) -> Effects:
    joining = replace(cards, place="mine")
    return (Effect("next_time", joining, what="turn", on="joins", parts=befall(IT, fate)),)


def _cheaper_for_each(n: int, tally: Count) -> Passives:
    return (Passive("cheaper", n=replace(tally, times=n)),)


def _cheaper_if_dear(cards: Select, n: int, measure: Measure, bound: Select) -> Passives | None:
    return holds("cheaper", replace(bound, measure=measure, whose="you"))(cards, n=n)


def _bargain(effects: Effects, n: int) -> Passives:
    return (Passive("bargain", n=n, effects=effects),)


RULES: Rules = {
    "price": {"for free": (0, "free"), "for { <n:number> } less": lambda n: (n, "")},
    "side": {"hero expedition": "hero", "companion expedition": "companion"},
    "floor": {", down to a minimum of { <number> }": same},
    "coming": {
        "the next <cards:described> [that] you play <what:duration> [<more:details>]": _coming,
        "the next <cards:described> (you play|played) <more:details> <what:duration>": _coming,
    },
    "used": {"{d}": "uses_support", "{t}": "uses_exhaust"},
    "deed": {
        "[immediately] play <cards> <price> [<limit:floor>] [in (your|their) <place:side>]": _play,
        "[immediately] play <price> <cards>": _play,
        "[immediately] play <cards:some>": _play,
    },
    "action": {
        "<coming> costs <n:mana> less": _next_costs,
        "<coming> is free": _next_costs,
        "pay <n:mana> less for <coming> [<limit:floor>]": _next_costs,
        "reduce the cost of <coming> by <n:mana>": _next_costs,
        "<coming> <fate>": _next_gains,
        "the next <cards:head> that joins my expedition this turn <fate>": _next_to_join,
        "the next time a <on:used> ability is activated this turn , <parts:action>": do(
            "next_time", what="turn"
        ),
        "rush": lambda: _play(PLAYABLE),
        "rush <cards:some>": _play,
    },
    # Where a card is played.
    "into": {
        "in an expedition with no characters": "empty",
        "in an expedition that's in contact": "contact",
        "in a starting region": "start",
    },
    "aside": {"but i can be used as a mana orb": WORDING},
    "passive": {
        "(i cost|play me for) <n:mana> less": holds("cheaper"),
        "(i cost|play me for) { <n:number> } less (per|for each) <tally>": _cheaper_for_each,
        "(i cost <n:mana> less to play|you may play me for <n:mana> less) <place:into>": holds(
            "cheaper"
        ),
        "pay <n:mana> more to play me <place:into>": holds("dearer"),
        "pay <n:mana> more to play <cards:described>": holds("dearer", YOURS),
        "you may <effects:action> to reduce my cost by { <n:number> }": _bargain,
        "you may <effects:action> to play me for { <n:number> } less": _bargain,
        "you [may] play <cards:described> for <n:mana> less [<limit:floor>]": holds(
            "cheaper", YOURS
        ),
        "you may play <cards:described> for <n:mana> less if their <measure> is <bound>": (
            _cheaper_if_dear
        ),
        "<cards:described> cost <n:mana> less to play from your reserve [<limit:floor>]": holds(
            "cheaper", _IN_YOUR_RESERVE
        ),
        "cards played from reserve cost <n:mana> less [<limit:floor>]": partial(
            holds("cheaper"), Select(zones=("reserve",))
        ),
        "cards played from reserve cost <n:mana> more": partial(
            holds("dearer"), Select(zones=("reserve",))
        ),
        "<cards:head> your opponents play can't cost less than <n:mana>": holds(
            "minimum_cost", Select(whose="opponent")
        ),
        "i can't be played [[,] <aside>]": holds("unplayable"),
        "i can't be played <place:into>": holds("unplayable"),
        "you may play exhausted <cards:head> from your reserve [in <place>]": holds(
            "play_exhausted", _IN_YOUR_RESERVE
        ),
    },
    "passives": {
        "if there are no characters in the expedition i'm played in : i cost <n:mana> less .": (
            holds("cheaper", place="empty")
        ),
    },
}
