"""The words in which a card's abilities are defined. See docs/games/altered-cards.md."""

from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

ANY_NUMBER = 99
TERRAINS = ("forest", "mountain", "water")
STATUSES = ("fleeting", "anchored", "asleep")
PRONOUNS = ("me", "it", "was", "watched")  # the picks that mean cards already known
DEEDS = ("played", "discarded", "supports_used", "exhausts_used", "bargained")

Zone = Literal[
    "expedition", "landmarks", "hero", "reserve", "hand", "deck", "discard", "mana", "limbo"
]
Measure = Literal[
    "hand_cost", "reserve_cost", "base_cost", "highest", "lowest_base", "mountain", "forest",
    "water",
]  # fmt: skip
# Says which Expeditions are meant: by their place, seen from the ability's card, or their state.
Place = Literal[
    "", "mine", "other", "facing", "hero", "companion", "yours", "all", "its", "target", "split",
    "forest", "mountain", "water", "single_terrain", "ascended", "behind", "not_ahead", "contact",
    "opponents", "heroes", "companions", "not_mine", "facing_other", "its_other", "its_facing",
    "start", "empty", "stalled", "by_ascension", "ahead",
]  # fmt: skip
Who = Literal["you", "opponent", "each", "target", "owner", "controller", "my_owner", "that"]
Quantity = Literal[
    "cards", "boosts", "counters", "zeros", "highest_cost", "expeditions", "result", "orbs",
    "distance", "first_player", "day", "characters_played", "single_terrains", "three_statuses",
    "highest", "total", "different", "holding", "opponent_passed",
    # What you have done lately
    "played", "discarded", "supports_used", "exhausts_used", "bargained",
]  # fmt: skip
Verb = Literal[
    # Actions on cards
    "target", "gain", "lose", "double", "augment", "spend", "send", "sacrifice", "exhaust", "ready",
    "switch", "defect", "activate", "play", "exchange", "swap_boosts", "show",
    "distribute", "take", "complete", "borrow", "copy_subtypes",
    # Actions of a player
    "draw", "resupply", "sabotage", "reveal", "grow", "pay", "ready_orbs", "roll", "raise_result",
    "after_you", "pass", "go_first", "win", "discount", "next",
    "pay_x", "pick_player", "keep_one", "extra_turn", "share_gift",
    # Actions on Terrain Markers
    "gain_markers", "mark", "move_marker",
    # Actions on Expeditions
    "create", "advance", "retreat", "halt", "ascend", "further", "stay", "create_signature",
    # Structure
    "if", "all", "choose", "repeat", "after_rest", "impose", "next_time",
]  # fmt: skip
Trigger = Literal[
    "join", "hand", "reserve", "start", "noon", "dusk", "night",
    "plays", "joins", "creates", "leaves", "reserved", "discarded", "sacrificed", "gains",
    "exhausts", "rolls", "draws", "passes_first", "gives", "advances", "stalls",
    "passes", "uses_support", "uses_exhaust",
]  # fmt: skip
Rule = Literal[
    "fleeting", "cooldown", "scout", "defender", "eternal", "gigantic", "seasoned", "tough",
    "level", "grant", "silence", "cheaper", "dearer", "minimum_cost", "bargain", "unplayable",
    "play_exhausted", "stay_exhausted", "no_counters", "gain_instead", "leave_to_mana",
    "extra_die", "die_bonus", "resupply_two", "blind_morning", "reserve_limit",
    "halted", "ignore_defender", "only_terrain", "set_terrain", "add_terrain", "stride",
    "landmark_limit", "uncounted", "regain", "also_is", "considered", "temple", "complete_when",
    "leave_instead", "advance_instead", "ascend_again", "roll_reveals", "no_pushes",
    "higher_maximum",
]  # fmt: skip


class Word(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """A part of a definition."""


class Select(Word, frozen=True, dict=True):
    """Some cards. A card must fit one entry of `kinds`, one of `status`, and none of `but`."""

    pick: Literal["all", "me", "it", "target", "choose", "was", "watched", "random"] = "all"
    zones: tuple[Zone, ...] = ()  # by default, in play
    whose: Literal["any", "you", "opponent", "target", "that"] = "any"
    kinds: tuple[str, ...] = ()  # types in lower case, subtypes in title case
    status: tuple[str, ...] = ()
    but: tuple[str, ...] = ()
    other: bool = False
    place: Place = ""
    measure: Measure = "hand_cost"
    at_least: "int | Count | None" = None
    at_most: "int | Count | None" = None
    total: bool = False  # `at_most` limits the sum over the cards picked
    count: int = 1
    up_to: bool = False
    either: "tuple[Select, ...]" = ()  # it must also be among the cards of one of these
    named: str = ""  # a card's name, or "it" for the name of that card
    greatest: bool = False  # only those with the highest `measure`
    counted: "Count | None" = None  # how many to pick, in place of `count`
    being: Place = ""  # what else its Expedition must be

    @cached_property
    def is_broad(self) -> bool:
        """Whether it asks nothing of a card but its zone, its player and its kinds."""
        rest = replace(self, pick="all", zones=(), whose="any", kinds=(), count=1, up_to=False)
        return rest == Select()


ME, IT = Select("me"), Select("it")
WAS = Select("was")  # "it", as it was before it last moved
WATCHED = Select("watched")  # the card that triggered a Reaction, whatever was picked since


class _Counting(Word, frozen=True, kw_only=True):
    """Fields of a Count that are given by name, and so come after those of a Condition."""

    measure: Measure = "hand_cost"  # for "highest", "total" and "different"
    most: int = 0  # a cap on the outcome
    during: Literal["turn", "day"] = "turn"  # for what you have done


class Count(_Counting, frozen=True):
    """A number that is read off the table."""

    of: Quantity = "cards"
    cards: Select = ME
    place: Place = ""  # the Expeditions to count among...
    being: Place = ""  # ...and what they must be
    times: int = 1
    plus: int = 0


Amount = int | Count


class Condition(Count, frozen=True):
    at_least: Amount = 1
    at_most: Amount | None = None
    unless: bool = False
    also: "tuple[Condition, ...]" = ()  # these must hold too, whatever `unless` says


class Effect(Word, frozen=True):
    """One action. `then` follows if it was done, and `otherwise` if it wasn't."""

    do: Verb
    cards: Select = ME
    n: Amount = 1
    what: str = ""  # a status, a kind of counter, a token's name, a duration
    to: Zone | Literal[""] = ""
    place: Place = ""
    who: Who = "you"
    limit: int = 0  # the most counters to reach, or the least cost
    may: bool = False
    test: Condition | None = None
    parts: "tuple[Effect, ...]" = ()
    then: "tuple[Effect, ...]" = ()
    otherwise: "tuple[Effect, ...]" = ()
    being: Place = ""  # narrows `place`
    expeditions: int = 1  # how many different ones a `place` of "target" picks
    up_to: bool = False  # fewer `expeditions` will do, or fewer counters lost
    on: Trigger | Literal[""] = ""  # what "next_time" waits for
    passives: "tuple[Passive, ...]" = ()  # what "impose" imposes


class Reaction(Word, frozen=True):
    on: Trigger
    effects: tuple[Effect, ...]
    cards: Select = ME  # the cards that it watches
    who: Who = "you"  # the player that it watches
    place: Place = ""  # the Expeditions that it watches
    what: str = ""
    test: Condition | None = None
    support: bool = False
    completed: bool = False  # it works only once its card is Completed
    being: Place = ""  # narrows `place`
    once: bool = False  # Expeditions that advance together trigger it once


class Action(Word, frozen=True):
    """A quick action. One that is `support` also costs discarding its card from Reserve."""

    effects: tuple[Effect, ...]
    costs: tuple[Effect, ...] = ()
    test: Condition | None = None
    support: bool = False
    completed: bool = False


class Passive(Word, frozen=True):
    rule: Rule
    cards: Select = ME
    n: Amount = 1
    what: str = ""
    place: Place = ""
    limit: int = 0
    may: bool = False
    test: Condition | None = None
    effects: tuple[Effect, ...] = ()
    support: bool = False
    completed: bool = False


class Abilities(Word, frozen=True):
    passives: tuple[Passive, ...] = ()
    spell: tuple[Effect, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    actions: tuple[Action, ...] = ()


def every_effect(abilities: Abilities) -> list[Effect]:
    """All of a card's effects, however deeply they are nested."""
    found = [*abilities.spell]
    holders: tuple[Passive | Reaction | Action, ...]
    holders = (*abilities.passives, *abilities.reactions, *abilities.actions)
    for ability in holders:
        found += ability.effects
    for action in abilities.actions:
        found += action.costs
    for effect in found:
        found += (*effect.parts, *effect.then, *effect.otherwise)
    return found


def every_count(word: Word) -> list[Count]:
    """All the numbers that are read off the table, however deeply they are nested."""
    found = [word]
    for each in found:
        for value in astuple(each):
            parts = value if isinstance(value, tuple) else (value,)
            found += [part for part in parts if isinstance(part, Word) and part is not ME]
    return [each for each in found if isinstance(each, Count)]
