"""The grammar of abilities that hold all the time."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from games.altered.reading.linking import with_x
from games.altered.reading.nouns import both, same
from games.altered.reading.parser import WORDING, Rules
from games.altered.vocabulary import ANY_NUMBER, ME, Condition, Passive, Rule, Select

Passives = tuple[Passive, ...]

YOURS = Select(whose="you")


def holds(rule: Rule, given: Select | None = None, **fields: Any) -> Callable[..., Passives | None]:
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


RULES: Rules = {
    "keyword": {
        **{
            word: holds(word)
            for word in ("fleeting", "cooldown", "defender", "eternal", "gigantic", "seasoned")
        },
        "tough <n:amount>": holds("tough"),
        "scout <n:mana>": holds("scout"),
        "temple <n:mana>": holds("temple"),
    },
    "keywords": {"<keyword> [, <keywords>]": lambda keyword, keywords=(): keyword + keywords},
    "statistics": {"{v} , {m} [,] and {o}": WORDING},
    "passive": {
        "<keywords>": same,
        "(i am|i'm) <keywords>": same,
        "<cards:every> (are|is) <keywords>": _have,
        "spells you play <cards:details> have fleeting": holds(
            "fleeting", Select(whose="you", kinds=("spell",))
        ),
        "my <statistics> are equal to my highest statistic": holds("level"),
        "the <statistics> of <cards:every> are equal to their highest statistic": holds("level"),
        "the {j} , {h} and {r} abilities of <cards:every> can't activate": holds("silence"),
        "<cards:every> can't gain counters": holds("no_counters"),
        "i can gain <what:status> even if i was already <again:status>": (
            lambda what, again: holds("regain")(what=what) if what == again == "fleeting" else None
        ),
        "i'm also considered <what:extra_type> , even when not in play": holds("also_is"),
        # The Reserve and the Landmarks
        "<support_gives> <n:number> more counter than their maximum": holds("higher_maximum"),
        "<support_gives> counters beyond their maximum": holds("higher_maximum", n=ANY_NUMBER),
        "i don't count towards your reserve limit": holds("uncounted"),
        "your landmarks limit is <n:number>": holds("landmark_limit", what="set"),
        "exhausted <cards:described> remain exhausted during morning": holds("stay_exhausted"),
        "your reserve limit is increased by <n:number>": holds("reserve_limit"),
        "all reserve limits are reduced by <n:number>": (
            lambda n: holds("reserve_limit")(n=-n, what="each")
        ),
        # Expeditions
        "<pair> can't move forward": (
            lambda pair: tuple(Passive("halted", place=place) for place in pair)
        ),
        "my expedition is considered behind": holds("considered", place="mine", what="behind"),
        "my expedition and its characters are considered in contact": holds(
            "considered", place="mine", what="contact"
        ),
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
    "support_gives": {"the support abilities of cards in reserve can give them": WORDING},
    "pair": {"your other expedition and the expedition facing it": ("other", "facing_other")},
    "extra_type": {"a spell": "spell", "an expedition permanent": "gear"},
    "only": {"and lose their other terrains": WORDING},
    "passives": {
        "<passive> .": same,
        "<test:proviso> , <passives:passive> .": only_while,
        "<passives:passive> <test:proviso> .": only_while,
        "<value:passive> , where x is <quantity> .": with_x,
    },
}
