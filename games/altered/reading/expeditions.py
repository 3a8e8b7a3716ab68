"""The grammar of Expeditions, and of the tokens and Terrain Markers that are put there."""

from typing import Any

from msgspec.structs import replace

from games.altered.definitions import tokens
from games.altered.reading.actions import Effects, befall, do
from games.altered.reading.amounts import per
from games.altered.reading.nouns import same
from games.altered.reading.parser import WORDING, Rules
from games.altered.vocabulary import TERRAINS, Amount, Count, Effect, Reaction


def _token(name: str, numbers: tuple[int, ...] | None = None) -> str | None:
    """Refuses a token whose printed numbers aren't those of ours."""
    stats = tokens()[name].facts.stats
    return name if numbers in (None, tuple(map(stats.get, TERRAINS))) else None


def _site(**fields: Any) -> Any:
    return lambda **slots: Effect("create", **fields | slots)


def _create(n: Amount, what: str, site: Effect, tally: Count | None = None) -> Effects | None:
    total, stats = per(n, tally), tokens()[what].facts.stats
    home = "reserve" if "reserve" in stats else "" if stats else "landmarks"
    if total is None or site.to != home:
        return None
    return (replace(site, n=total, what=what),)


def _create_with(what: str, site: Effect, trigger: Reaction, effects: Effects) -> Effects | None:
    """The quoted ability must be the one that our token has."""
    is_ours = tokens()[what].abilities.reactions == (replace(trigger, effects=effects),)
    return _create(1, what, site) if is_ours else None


def _create_in_one(
    n: Amount, what: str, tally: Count | None = None, most: int = 0
) -> Effects | None:
    capped = tally and replace(tally, most=most)
    return _create(n, what, Effect("create", place="target"), capped)


def _seesaw(back: Effect) -> Effects:
    return (replace(back, then=(Effect("advance", place="its_other"),)),)


RULES: Rules = {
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
    # An Expedition that the player picks from among some.
    "one_place": {
        "an opponent's expedition": "opponents",
        "another [target] expedition": "not_mine",
        "a hero expedition": "heroes",
        "a companion expedition": "companions",
    },
    "token": {"[<subtypes>] <name:token_name> [<numbers>] [<subtypes>] [token]": _token},
    "token_name": {
        **{name: name for name in tokens()},
        **{name.replace(" ", "_"): name for name in tokens() if " " in name},
    },
    "numbers": {"<a:number> / <b:number> / <c:number>": lambda a, b, c: (a, b, c)},
    "subtypes": {"<subtype> [<subtypes>]": lambda subtype: WORDING},
    "site": {
        "in <place>": _site(),
        "in <being:one_place>": _site(place="target"),
        "in each of your ascended expeditions": _site(place="yours", being="ascended"),
        "[,] distributed (as you choose among any number of target|among any) expeditions": _site(
            place="split"
        ),
        "in <who:owner> landmarks": _site(to="landmarks"),
        "in your reserve": _site(to="reserve"),
        "in target opponent's companion expedition": _site(place="companion", who="opponent"),
        "in the companion expedition of its owner": _site(place="companion", who="owner"),
    },
    "several_sites": {
        "target <expeditions:number> expeditions": _site(place="target"),
        "target up to <expeditions:number> expeditions": _site(place="target", up_to=True),
    },
    "owner": {
        "your": "you",
        "(target opponent's|another target player's)": "opponent",
        "target player's": "target",
        "each player's": "each",
        "(its controller's|that player's)": "controller",
    },
    "retreat": {
        "target expedition": Effect("retreat", place="target"),
        "(target expedition you control|one of your expeditions)": Effect(
            "retreat", place="target", being="yours"
        ),
    },
    "other_advances": {
        "(its controller moves their|move your) other expedition forward": WORDING,
        "your other expedition moves forward": WORDING,
    },
    "marker": {
        "a <terrain> terrain marker": same,
        "a {v} , {m} [,] or {o} terrain marker": "",
        "one of my markers": "own",
    },
    "action": {
        "create <n:amount> <what:token> <site> [per <tally>]": _create,
        "create your hero's signature token in your reserve": do("create_signature"),
        "create my signature token : <what:token> <site>": (
            lambda what, site: _create(1, what, site)
        ),
        'create a <what:token> <site> with " <trigger> — <effects:steps> "': _create_with,
        "<site:several_sites> and create <n:amount> <what:token> in each (one|of them)": _create,
        "target an expedition (.|, then) create <n:amount> <what:token> in it"
        " [per <tally> [, up to <most:number> per activation]]": _create_in_one,
        "target an expedition that's ahead . each of its <cards:head> <fate:change>": (
            lambda cards, fate: (
                befall(replace(cards, place="target", being="ahead"), fate)
                if len(fate) == 1 and not fate[0].parts
                else None
            )
        ),
        "<place> moves forward one region": do("advance"),
        "<place> moves backwards one region": do("retreat"),
        "<back:retreat> moves backwards one region . if it does , <other_advances> one region": (
            _seesaw
        ),
        "<place> can't move forward this day": do("halt"),
        "<place> ascends": do("ascend"),
        "(place|put) <what:marker> on target visible region": do("mark"),
        "move a <what:terrain> terrain marker from any region to my region": do("move_marker"),
    },
}
