"""Special cases among the effects of Spells."""

from msgspec.structs import replace

from games.altered.reading.amounts import RESULT
from games.altered.reading.sense import Part
from games.altered.reading.special_cases.shorthand import (
    CHARACTER,
    MAKE_IT_FLEETING,
    RESUPPLY,
    ROLL,
    TARGET_CHARACTER,
    Cases,
    create,
    if_,
)
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    WAS,
    Condition,
    Count,
    Effect,
    Passive,
    Select,
    Who,
)

_REVEALED = Select(zones=("limbo",))
_DISCARD_THE_REST = Effect("send", _REVEALED, to="discard")
_BURY = Effect("send", TARGET_CHARACTER, RESULT, "position", to="deck")
_IN_RESERVE = Select(zones=("reserve",), whose="that")


def _raid(who: Who, at_most: int | None = None) -> tuple[Effect, ...]:
    found = replace(_REVEALED, pick="choose", kinds=CHARACTER, measure="base_cost", at_most=at_most)
    play = Effect("play", found, 0, "free", may=True, then=(MAKE_IT_FLEETING,))
    return (Effect("reveal", n=4, who=who), play, _DISCARD_THE_REST)


def _stampede(price: str, *kinds: str) -> tuple[Effect, ...]:
    herd = Select(
        "choose", ("limbo",), "you", kinds, at_most=7, total=True, count=ANY_NUMBER, up_to=True
    )
    return (Effect("reveal", n=5), Effect("play", herd, 0, price), _DISCARD_THE_REST)


_CHEAPER_IN_WATER = Passive("bargain", what="water")


def with_narrowed_target(parts: list[Part]) -> list[Part]:
    """One Spell's lower price narrows the target of its other ability."""
    if _CHEAPER_IN_WATER not in parts:
        return parts
    spell = [part for part in parts if isinstance(part, Effect)]
    rest = [part for part in parts if part not in (*spell, _CHEAPER_IN_WATER)]
    if not spell:
        return [*rest, Passive("bargain")]
    first, *later = spell
    narrow = replace(first, cards=replace(first.cards, kinds=CHARACTER, place="water"))
    either = if_(Condition("bargained"), narrow, otherwise=(first,))
    return [*rest, Passive("bargain"), either, *later]


CASES: Cases = {
    # Lost in the Riptide (LY 77 C)
    "48db8e5fc1": (_CHEAPER_IN_WATER,),
    # X Marks the Spot (LY 60 C)
    "1d43a7f848": (ROLL, _BURY),
    # X Marks the Spot (LY 60 R1)
    "df517eb904": (
        ROLL,
        replace(
            _BURY,
            then=(
                if_(
                    Condition(cards=replace(WAS, at_most=replace(RESULT, plus=-1))),
                    Effect("ready_orbs"),
                ),
            ),
        ),
    ),
    # Conscription (OR 60 C)
    "dfe5f176c2": (
        Effect("pick_player"),
        create("Ordis Recruit", n=Count(cards=_IN_RESERVE), place="target"),
    ),
    # Romantic Encounter (LY 100 C)
    "1f8d71de41": _raid("opponent"),
    # Romantic Encounter (LY 100 R1)
    "751ac3a235": _raid("you", 3) + _raid("opponent", 3),
    # Unfair Encounter (OR 98 R1)
    "5ba5ebf3da": (
        Effect(
            "target",
            Select("target", kinds=("landmark",), at_most=2),
            then=(
                if_(
                    Condition(cards=replace(IT, whose="you")),
                    RESUPPLY,
                    otherwise=(Effect("take", IT), replace(RESUPPLY, who="opponent")),
                ),
            ),
        ),
    ),
    # Running with the Wolves (MU 119 C)
    "a58f113a67": _stampede("free", "Animal"),
    # Running with the Wolves (MU 119 R1)
    "88e7b28804": _stampede("free_as_hand", "Animal"),
    # Running with the Wolves (MU 119 R2)
    "be0454afdd": _stampede("free_as_hand", "Animal", "Artist"),
}
