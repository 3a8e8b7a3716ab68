"""The grammar of abilities that hold all the time."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from games.altered.reading.actions import Effects
from games.altered.reading.linking import with_x
from games.altered.reading.nouns import both, same
from games.altered.reading.parser import WORDING, Rules
from games.altered.vocabulary import ME, Condition, Count, Measure, Passive, Rule, Select

Passives = tuple[Passive, ...]

YOURS = Select(whose="you")


def holds(rule: Rule, given: Select | None = None, **fields: Any) -> Any:
    """The meaning of a pattern whose slots are named after the fields of a Passive."""

    def meaning(cards: Select = ME, **slots: Any) -> Passives | None:
        affected = both(cards, given)
        return (Passive(rule, affected, **fields | slots),) if affected else None

    return meaning


def only_while(passives: Passives, test: Condition) -> Passives | None:
    if any(passive.test for passive in passives):
        return None
    return tuple(replace(passive, test=test) for passive in passives)


def _have(cards: Select, keywords: Passives) -> Passives:
    return tuple(replace(keyword, cards=cards) for keyword in keywords)


def _cheaper_for_each(n: int, tally: Count) -> Passives:
    return (Passive("cheaper", n=replace(tally, times=n)),)


def _cheaper_if_dear(cards: Select, n: int, measure: Measure, bound: Select) -> Any:
    return holds("cheaper", replace(bound, measure=measure, whose="you"))(cards, n=n)


def _bargain(effects: Effects, n: int) -> Passives:
    return (Passive("bargain", n=n, effects=effects),)


RULES: Rules = {
    "keyword": {
        **{
            word: holds(word)
            for word in ("fleeting", "cooldown", "defender", "eternal", "gigantic", "seasoned")
        },
        "tough <n:amount>": holds("tough"),
        "scout <n:mana>": holds("scout"),
    },
    "keywords": {"<keyword> [, <keywords>]": lambda keyword, keywords=(): keyword + keywords},
    "statistics": {"{v} , {m} [,] and {o}": WORDING},
    "passive": {
        "<keywords>": same,
        "(i am|i'm) <keywords>": same,
        "<cards:every> are <keywords>": _have,
        "spells you play <cards:details> have fleeting": holds(
            "fleeting", Select(whose="you", kinds=("spell",))
        ),
        "my <statistics> are equal to my highest statistic": holds("level"),
        "the <statistics> of <cards:every> are equal to their highest statistic": holds("level"),
        "the {j} , {h} and {r} abilities of <cards:every> can't activate": holds("silence"),
        "<cards:every> can't gain counters": holds("no_counters"),
        # Costs
        "i cost <n:mana> less": holds("cheaper"),
        "i cost { <n:number> } less (per|for each) <tally>": _cheaper_for_each,
        "you may <effects:action> to reduce my cost by { <n:number> }": _bargain,
        "you may play <cards:described> for <n:mana> less [<limit:floor>]": holds("cheaper", YOURS),
        "you may play <cards:described> for <n:mana> less if their <measure> is <bound>": (
            _cheaper_if_dear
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
        # The Reserve
        "you may play exhausted <cards:head> from your reserve [in <place>]": holds(
            "play_exhausted", Select(zones=("reserve",), whose="you")
        ),
        "exhausted <cards:described> remain exhausted during morning": holds("stay_exhausted"),
        "your reserve limit is increased by <n:number>": holds("reserve_limit"),
        "all reserve limits are reduced by <n:number>": (
            lambda n: holds("reserve_limit")(n=-n, what="each")
        ),
        # Expeditions
        "defender characters don't prevent (my expedition|it) from moving forward": holds(
            "ignore_defender", place="mine"
        ),
        "my region is <what:terrain> in addition to its other terrains": holds(
            "add_terrain", place="mine"
        ),
        "all regions are <what:terrain> <only>": holds("set_terrain", place="all"),
        "my region and the region of <place> are <what:terrain> <only>": (
            lambda place, what: tuple(
                Passive("set_terrain", what=what, place=each) for each in ("mine", place)
            )
        ),
    },
    "aside": {"but i can be used as a mana orb": WORDING},
    "only": {"and lose their other terrains": WORDING},
    "passives": {
        "<passive> .": same,
        "<test:proviso> , <passives:passive> .": only_while,
        "<passives:passive> <test:proviso> .": only_while,
        "<value:passive> , where x is <quantity> .": with_x,
    },
}
