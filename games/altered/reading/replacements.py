"""The grammar of passive abilities that change what would otherwise happen."""

from functools import partial

from msgspec.structs import replace

from games.altered.reading.actions import Effects, befall
from games.altered.reading.parser import WORDING, Rules
from games.altered.reading.passives import Passives, holds
from games.altered.vocabulary import IT, Condition, Effect, Passive, Place, Rule, Select


def _to_mana(
    to: str, may: bool = False, test: Condition | None = None, effects: Effects = ()
) -> Passives | None:
    passive = Passive("leave_to_mana", may=may, test=test, effects=effects)
    return (passive,) if to == "mana" else None


def _only_terrain(place: Place, what: str, due_to: str, at_dusk: bool = False) -> Passives | None:
    rules: tuple[Rule, ...] = ("only_terrain",) if at_dusk else ("only_terrain", "no_pushes")
    return (
        tuple(Passive(rule, what=what, place=place) for rule in rules) if what == due_to else None
    )


def _of_size(size: int, passive: Passive, n: int) -> Passives | None:
    """Refuses any number but the one that the engine's rule has."""
    return (passive,) if n == size else None


def _stays(cards: Select, fate: Effects) -> Passives:
    staying = replace(cards, place="mine")
    return (Passive("leave_instead", staying, what="afternoon", effects=befall(IT, fate)),)


def _blind_morning(effects: Effects) -> Passives | None:
    return (Passive("blind_morning"),) if effects == (Effect("grow"),) else None


RULES: Rules = {
    "passive": {
        "if i would gain <what:status> , <effects:action> instead": holds("gain_instead"),
        "if i would leave the expedition zone [while <test>] , [you <may>] put me <to> instead"
        " [. if you don't , <effects:steps>]": _to_mana,
        "if <cards:any> would leave my expedition during the afternoon , it <fate> instead": _stays,
        "if you would resupply , instead (reveal|look at) <n:top_cards> of your deck ."
        " <keep_one>": partial(_of_size, 2, Passive("resupply_two")),
        "if you would roll <dice> , you may add <n:number> to its result": partial(
            _of_size, 1, Passive("die_bonus")
        ),
        "if you would roll <dice> , instead roll that many dice plus <n:number>"
        " and ignore the roll of your choice": partial(_of_size, 1, Passive("extra_die")),
        "during morning , draw only one card . then [,] <effects:action>"
        " instead of a card from your hand": _blind_morning,
        "if <place> would move forward during dusk ,"
        " it moves forward <n:number> more region instead": (
            lambda place, n: _of_size(1, Passive("stride", place=place), n)
        ),
        "if <place> is in <what:terrain> ,"
        " it can't move forward [<at_dusk>] except due to <due_to:terrain>": _only_terrain,
        '<cards:every> have : " {r} <effects> "': holds("grant"),
    },
    "at_dusk": {"during dusk": True},
    "keep_one": {"put one in reserve [,] and discard the other": WORDING},
    "dice": {"(a die|one or more dice)": WORDING},
}
