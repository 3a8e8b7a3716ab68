"""The grammar of phrases that describe cards."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from games.altered.reading.parser import Rules
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    ME,
    STATUSES,
    Count,
    Measure,
    Place,
    Select,
    Zone,
)

IN_PLAY: tuple[Zone, ...] = ("expedition", "landmarks")
REVEALED = Select(zones=("limbo",), whose="you")
# X stands for a number until the text says what it is.
UNKNOWN = Select(kinds=("X",))
X = Count(cards=UNKNOWN)

_SUBTYPES = """
    Adventurer Animal Apprentice Artist Boon Bureaucrat Citizen Companion Conjuration Construction
    Corruption Deity Disruption Dragon Druid Elemental Engineer Fairy Feat Gear Illusion Leviathan
    Mage Maneuver Merchant Messenger Noble Ore Plant Robot Rogue Sap Scholar Scientist Site Soldier
    Song Spirit Titan Trainer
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


def either(first: Select, second: Select) -> Select:
    return Select(either=(first, second))


def _described(first: Select, second: Select | None = None) -> Select | None:
    """The cards that a player controls include the Hero, unless a kind of card is named."""
    cards = both(first, second)
    if not cards or cards.kinds or cards.whose != "you":
        return cards
    is_controlled = cards.zones in ((), (*IN_PLAY, "reserve"))
    return replace(cards, zones=(*(cards.zones or IN_PLAY), "hero")) if is_controlled else cards


def _details(first: Select, second: Select | None = None) -> Select | None:
    """What follows a bound such as "the cost of a Character" describes that Character."""
    bounds = (first.at_least, first.at_most)
    if second and any(isinstance(n, Count) and n.cards.pick == "all" for n in bounds):
        return None
    return both(first, second)


def _in(place: Place) -> Select | None:
    """A card is never "in each of" several Expeditions."""
    return None if place in ("yours", "not_ahead", "all") else Select(place=place)


def _no_higher(measure: Measure, than: Select = ME, but: tuple[str, ...] = ()) -> Select:
    return Select(measure=measure, at_most=Count("highest", than, measure=measure), but=but)


def _several(pick: str, cards: Select, count: int = 1, up_to: bool = False) -> Select:
    return replace(cards, pick=pick, count=count, up_to=up_to or count == ANY_NUMBER)


def _targets(cards: Select, count: int = 1, up_to: bool = False, other: bool = False) -> Select:
    return _several("target", replace(cards, other=other or cards.other), count, up_to)


RULES: Rules = {
    "counter": {"boost": "boost", "counter": "", "<word> counter": lambda word: word.title()},
    "status": {status: status for status in STATUSES},
    "terrain": {"{v}": "forest", "{m}": "mountain", "{o}": "water"},
    "symbol": {"{j}": "join", "{h}": "hand", "{r}": "reserve"},
    "duration": {"this turn": "turn", "this afternoon": "afternoon"},
    "subtype": {subtype: subtype for subtype in _SUBTYPES.split()},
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
    "trait": {"<status>": same, **{each: each for each in ("boosted", "exhausted", "completed")}},
    "traits": {"<trait> [(or|,) <traits>]": lambda trait, traits=(): (trait, *traits)},
    "head": {
        "card": Select(),
        "token character": Select(kinds=("character",), status=("token",)),
        "token permanent": Select(kinds=("permanent",), status=("token",)),
        "<kinds>": Select,
        '" stigma of fallacy "': Select(named="Stigma of Fallacy"),
        "other <cards:head>": narrowed(other=True),
        "<status:traits> <cards:head>": narrowed(),
        "non - (<word:kind>|<word:trait>) <cards:head>": (
            lambda word, cards: both(cards, Select(but=(word,)))
        ),
    },
    "described": {"<first:head> [<second:details>]": _described},
    "detailed": {"<first:head> <second:details>": _described},
    "details": {"<first:detail> [<second:details>]": _details},
    "detail": {
        "[that] you control": Select(whose="you"),
        "[that] they control": Select(whose="that"),
        "other than me": Select(other=True),
        "you control (or|and) in your reserve": Select(whose="you", zones=(*IN_PLAY, "reserve")),
        "(in|from) play (or|and) [in] reserve": Select(zones=(*IN_PLAY, "reserve")),
        "in expedition or in reserve": Select(zones=("expedition", "reserve")),
        "in play": Select(),
        "from these cards": REVEALED,
        "controlled by target player": Select(whose="target"),
        "(target opponent controls|controlled by another player)": Select(whose="opponent"),
        "(in|from) your <zones>": partial(Select, whose="you"),
        "(in|from) (an opponent's|your opponent's|another player's) <zones>": partial(
            Select, whose="opponent"
        ),
        "(in|from) their <zones>": partial(Select, whose="that"),
        "in your expeditions": Select(zones=("expedition",), whose="you"),
        "in an opponent's expedition": Select(zones=("expedition",), whose="opponent"),
        "(in|from) target player's <zones>": partial(Select, whose="target"),
        "(in|from) [a|any|any player's|each player's] reserve": Select(zones=("reserve",)),
        "(in|from) <place>": _in,
        "facing me": Select(place="facing"),
        "in <place:terrain>": Select,
        "in an ascended expedition": Select(place="ascended"),
        "in a single - terrain region": Select(place="single_terrain"),
        "with <measure> <bound>": lambda measure, bound: replace(bound, measure=measure),
        "with [a] total <measure> [of] (<at_most:mana>|<at_most:number>) or less": partial(
            Select, total=True
        ),
        "with <measure> less than or equal to mine": _no_higher,
        "with a {d} ability": Select(status=("supporting",)),
        "with counters": Select(status=("countered",)),
        "with a base statistic of 0": Select(measure="lowest_base", at_most=0),
        "with no statistic over <at_most:number>": partial(Select, measure="highest"),
    },
    "zones": {
        "reserve": ("reserve",),
        "hand": ("hand",),
        "landmarks": ("landmarks",),
        "discard pile": ("discard",),
        "hand or your reserve": ("hand", "reserve"),
        "expeditions or your reserve": ("expedition", "reserve"),
        "reserve or landmarks": ("reserve", "landmarks"),
    },
    "measure": {
        "hand cost": "hand_cost",
        "reserve cost": "reserve_cost",
        "base cost": "base_cost",
        "<terrain>": same,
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
        "target <first:detailed> or target <second:detailed>": (
            lambda first, second: _targets(either(first, second))
        ),
    },
    # Cards that a player picks without targeting them.
    "some": {
        "<count:how_many> <cards:described>": partial(_several, "choose"),
        "up to <count:number> <cards:described>": partial(_several, "choose", up_to=True),
        "another <cards:described>": narrowed(pick="choose", other=True),
        "a <first:detailed> or a <second:detailed>": (
            lambda first, second: _several("choose", either(first, second))
        ),
        "another <cards:head> with equal or lower <measure>": (
            lambda cards, measure: both(_several("choose", cards), _no_higher(measure, IT, ("it",)))
        ),
        "one of your mana orbs": Select("choose", zones=("mana",), whose="you"),
    },
    "every": {
        "[all|each] <cards:described>": same,
        "each <first:kind> and <second:kind> <cards:details>": (
            lambda first, second, cards: both(cards, Select(kinds=(first, second)))
        ),
        "your <cards:head>": narrowed(whose="you"),
        "your <cards:head> other than me": narrowed(whose="you", other=True),
    },
    "pronoun": {"(i|me)": ME, "(it|they|them|that character)": IT},
    "cards": {"<pronoun>": same, "<targets>": same, "<some>": same, "<every>": same},
    # Any one card, as a trigger or a condition names it.
    "any": {
        "a <cards:described>": same,
        "another <cards:described>": narrowed(other=True),
    },
}
