"""The grammar of numbers, cards and Expeditions."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from games.altered.definitions import tokens
from games.altered.reading.parser import WORDING, Rules
from games.altered.vocabulary import ANY_NUMBER, IT, ME, STATUSES, Count, Select, Zone

IN_PLAY: tuple[Zone, ...] = ("expedition", "landmarks")
REVEALED = Select(zones=("limbo",), whose="you")
# X stands for a number until the text says what it is.
UNKNOWN = Select(kinds=("X",))
X = Count(cards=UNKNOWN)

_NUMERALS = "one two three four five six seven eight nine ten"
_SUBTYPES = """
    Adventurer Animal Apprentice Artist Boon Bureaucrat Citizen Companion Conjuration Construction
    Deity Disruption Dragon Druid Elemental Engineer Fairy Gear Illusion Leviathan Mage Maneuver
    Messenger Noble Ore Plant Robot Rogue Sap Scholar Scientist Site Soldier Song Spirit Titan
    Trainer
"""
_UNSAID = asdict(Select())


def both(first: Select, second: Select | None = None) -> Select | None:
    """The cards that fit two descriptions, if one Select can say so."""
    if second is None:
        return first
    said = {name: value for name, value in asdict(second).items() if value != _UNSAID[name]}
    if any(getattr(first, name) not in (_UNSAID[name], value) for name, value in said.items()):
        return None
    return replace(first, **said)


def narrowed(**fields: Any) -> Any:
    """The meaning of a pattern that adds `fields`, and its own slots, to its `cards`."""
    return lambda cards, **slots: both(cards, Select(**fields, **slots))


def same(**slots: Any) -> Any:
    """The meaning of a pattern that only passes on its one phrase."""
    [value] = slots.values()
    return value


def _several(pick: str, cards: Select, count: int = 1, up_to: bool = False) -> Select:
    return replace(cards, pick=pick, count=count, up_to=up_to or count == ANY_NUMBER)


def _targets(cards: Select, count: int = 1, up_to: bool = False, other: bool = False) -> Select:
    return _several("target", replace(cards, other=other or cards.other), count, up_to)


def _token(name: str, numbers: tuple[int, ...] | None = None) -> str | None:
    """Refuses a token whose printed numbers aren't those of ours."""
    return name if numbers in (None, tuple(tokens()[name].facts.stats.values())) else None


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
        "the [final] result": Count("result"),
        "the number of <tally>": same,
        "my number of <word> counters": lambda word: Count("counters"),
        "the hand cost of a <cards:described>": partial(Count, "highest_cost"),
    },
    "tally": {
        "<cards:described>": partial(Count, "cards"),
        "mana orbs [in your mana zone]": Count("orbs"),
        "regions between your hero and companion": Count("distance"),
        "base statistics of 0 among <cards:described>": partial(Count, "zeros"),
        "boosts among <cards:described>": partial(Count, "boosts"),
        "expeditions in <being:terrain>": partial(Count, "expeditions", place="all"),
        "of your ascended expeditions": Count("expeditions", place="yours", being="ascended"),
        "of my boosts": Count("boosts"),
    },
    "counter": {"boost": "boost", "counter": "", "<word> counter": lambda word: word.title()},
    "status": {status: status for status in STATUSES},
    "terrain": {"{v}": "forest", "{m}": "mountain", "{o}": "water"},
    "symbol": {"{j}": "join", "{h}": "hand", "{r}": "reserve"},
    "duration": {"this turn": "turn", "this afternoon": "afternoon"},
    "subtype": {subtype: subtype for subtype in _SUBTYPES.split()},
    "token": {
        "[<subtypes>] <name:token_name> [<numbers>] [<subtypes>] [token]": _token,
    },
    "token_name": {
        **{name: name for name in tokens()},
        **{name.replace(" ", "_"): name for name in tokens() if " " in name},
    },
    "numbers": {"<a:number> / <b:number> / <c:number>": lambda a, b, c: (a, b, c)},
    "subtypes": {"<subtype> [<subtypes>]": lambda subtype: WORDING},
    # Expeditions
    "place": {
        "my expedition": "mine",
        "your other expedition": "other",
        "(the|a|your opponent's) expedition facing me": "facing",
        "your hero expedition": "hero",
        "your companion expedition": "companion",
        "(each|both) of your expeditions": "yours",
        "each of your expeditions that's behind or tied": "not_ahead",
        "[each] expedition": "all",
        "(its|that) expedition": "its",
        "target expedition": "target",
    },
    "state": {
        "in <terrain>": same,
        "in a single - terrain region": "single_terrain",
        "(ascended|in an ascended expedition)": "ascended",
        "behind": "behind",
        "in contact": "contact",
    },
    # Cards
    "kind": {
        "character": "character",
        "permanent": "permanent",
        "spell": "spell",
        "landmark [permanent]": "landmark",
        "expedition permanent": "expedition",
        "token": "token",
        "<subtype>": same,
    },
    "kinds": {
        "<kind> [(or|or a|,) <kinds>]": lambda kind, kinds=(): (kind, *kinds),
    },
    "trait": {"<status>": same, "boosted": "boosted", "exhausted": "exhausted"},
    "traits": {"<trait> [(or|,) <traits>]": lambda trait, traits=(): (trait, *traits)},
    "head": {
        "card": Select(),
        "token character": Select(kinds=("character",), status=("token",)),
        "<kinds>": Select,
        "other <cards:head>": narrowed(other=True),
        "<status:traits> <cards:head>": narrowed(),
        "non - (<word:kind>|<word:trait>) <cards:head>": (
            lambda word, cards: both(cards, Select(but=(word,)))
        ),
    },
    "described": {"<first:head> [<second:details>]": both},
    "details": {"<first:detail> [<second:details>]": both},
    "detail": {
        "you control": Select(whose="you"),
        "you control (or|and) in your reserve": Select(whose="you", zones=(*IN_PLAY, "reserve")),
        "in play (or|and) in reserve": Select(zones=(*IN_PLAY, "reserve")),
        "in expedition or in reserve": Select(zones=("expedition", "reserve")),
        "in play": Select(),
        "from these cards": REVEALED,
        "controlled by target player": Select(whose="target"),
        "(target opponent controls|controlled by another player)": Select(whose="opponent"),
        "(in|from) your <zones>": partial(Select, whose="you"),
        "(in|from) (an|your) opponent's <zones>": partial(Select, whose="opponent"),
        "(in|from) target player's <zones>": partial(Select, whose="target"),
        "(in|from) [a|any|each player's] reserve": Select(zones=("reserve",)),
        "(in|from) <place>": Select,
        "facing me": Select(place="facing"),
        "in <place:terrain>": Select,
        "in an ascended expedition": Select(place="ascended"),
        "in a single - terrain region": Select(place="single_terrain"),
        "with <measure> <bound>": lambda measure, bound: replace(bound, measure=measure),
        "with [a] total <measure> [of] (<at_most:mana>|<at_most:number>) or less": partial(
            Select, total=True
        ),
        "with a base statistic of 0": Select(measure="lowest_base", at_most=0),
        "with no statistic over <at_most:number>": partial(Select, measure="highest"),
    },
    "zones": {
        "reserve": ("reserve",),
        "hand": ("hand",),
        "landmarks": ("landmarks",),
        "reserve or landmarks": ("reserve", "landmarks"),
    },
    "measure": {
        "hand cost": "hand_cost",
        "reserve cost": "reserve_cost",
        "base cost": "base_cost",
        "{m}": "mountain",
    },
    "bound": {
        "<at_most:mana> or less": Select,
        "<at_least:mana> or more": Select,
        "less than or equal to <at_most:quantity>": Select,
        "greater than or equal to <at_least:quantity>": Select,
    },
    "how_many": {"<number>": same, "a": 1, "any number of": ANY_NUMBER},
    "other": {"(other|another)": True},
    "targets": {
        "[<count:how_many>] [<other>] target <cards:described>": _targets,
        "up to <count:number> [<other>] (target|targets ,) <cards:described>": partial(
            _targets, up_to=True
        ),
    },
    # Cards that a player picks without targeting them.
    "some": {
        "<count:how_many> <cards:described>": partial(_several, "choose"),
        "up to <count:number> <cards:described>": partial(_several, "choose", up_to=True),
        "another <cards:described>": narrowed(pick="choose", other=True),
        "one of your mana orbs": Select("choose", zones=("mana",), whose="you"),
    },
    "every": {
        "[all|each] <cards:described>": same,
        "each <first:kind> and <second:kind> <cards:details>": (
            lambda first, second, cards: both(cards, Select(kinds=(first, second)))
        ),
        "your <cards:head>": narrowed(whose="you"),
    },
    "pronoun": {"(i|me)": ME, "(it|they|them|that character)": IT},
    "cards": {"<pronoun>": same, "<targets>": same, "<some>": same, "<every>": same},
    # Any one card, as a trigger or a condition names it.
    "any": {
        "a <cards:described>": same,
        "another <cards:described>": narrowed(other=True),
    },
}
