"""The grammar of single actions. Each means a tuple of effects, done in order."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from games.altered.definitions import tokens
from games.altered.reading.nouns import REVEALED, both, same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    ME,
    Amount,
    Count,
    Effect,
    Place,
    Reaction,
    Select,
    Verb,
)

Effects = tuple[Effect, ...]
Meaning = Callable[..., Effects | None]

PLAYABLE = Select("choose", zones=("hand", "reserve"), whose="you")
THAT_MANY = Count(cards=IT)


def do(verb: Verb, **fields: Any) -> Meaning:
    """The meaning of a pattern whose slots are named after the fields of an Effect."""
    return lambda **slots: (Effect(verb, **fields | slots),)


def do_own(verb: Verb, **fields: Any) -> Meaning:
    """As `do`, for what a player can only do with their own cards."""

    def meaning(cards: Select, **slots: Any) -> Effects | None:
        own = cards if cards.pick in ("me", "it") else both(cards, Select(whose="you"))
        return do(verb, **fields)(cards=own, **slots) if own else None

    return meaning


def per(n: Amount, tally: Count | None) -> Amount | None:
    if tally is None:
        return n
    return replace(tally, times=n) if isinstance(n, int) else None


def befall(cards: Select, fate: Effects) -> Effects:
    """Does `fate` to `cards`, which are picked once however many things happen to them."""
    if cards.pick in ("target", "choose") and (len(fate) > 1 or fate[0].parts):
        return (Effect("target", cards), *befall(IT, fate))
    return tuple(
        replace(effect, parts=befall(cards, effect.parts))
        if effect.parts
        else replace(effect, cards=cards)
        for effect in fate
    )


def _counters(n: Amount, what: str, tally: Count | None = None, limit: int = 0) -> Effects | None:
    total = per(n, tally)
    return do("gain")(n=total, what=what, limit=limit) if what and total is not None else None


def _one_of(first: Effects, second: Effects) -> Effects | None:
    if len(first) > 1 or len(second) > 1:
        return None
    return (Effect("choose", parts=first + (second[0].parts or second)),)


def _create(n: Amount, what: str, site: Effect, tally: Count | None = None) -> Effects | None:
    total = per(n, tally)
    is_landmark = not tokens()[what].facts.stats
    if total is None or is_landmark != (site.to == "landmarks"):
        return None
    return (replace(site, n=total, what=what),)


def _create_with(what: str, site: Effect, trigger: Reaction, effects: Effects) -> Effects | None:
    """The quoted ability must be the one that our token has."""
    is_ours = tokens()[what].abilities.reactions == (replace(trigger, effects=effects),)
    return _create(1, what, site) if is_ours else None


def _play(cards: Select, price: tuple[int, str] = (0, ""), place: Place = "") -> Effects | None:
    if cards.pick == "choose":
        cards = replace(cards, zones=cards.zones or PLAYABLE.zones, whose="you")
    elif cards.pick not in ("me", "it"):
        return None
    return do("play")(cards=cards, n=price[0], what=price[1], place=place)


def _next_gains(coming: Effect, fate: Effects) -> Effects:
    return (replace(coming, parts=befall(IT, fate)),)


def _next_costs(coming: Effect, n: Amount = ANY_NUMBER, limit: int = 0) -> Effects:
    return (replace(coming, do="discount", n=n, limit=limit),)


def _coming(cards: Select, what: str, more: Select | None = None) -> Effect | None:
    described = both(cards, more)
    if described is None:
        return None
    return Effect("next", replace(described, whose="any"), what=what)


def _done_by(who: Any, deed: Effects, may: bool = False) -> Effects | None:
    if len(deed) > 1 and (may or who == "target"):
        return None
    return tuple(replace(effect, who=who, may=may) for effect in deed)


_THEIR_HAND = Select("choose", zones=("hand",), whose="you")
_SEND = "(send|return|put)"

RULES: Rules = {
    # What happens to a card: the part of a clause after its subject.
    "fate": {
        "<first:change> [and <second:fate>]": lambda first, second=(): first + second,
        "<first:change> or <second:change>": _one_of,
    },
    "change": {
        "gain <gifts>": same,
        "lose <what:status>": do("lose"),
        "lose <n:number> <what:counter>": do("lose"),
        "lose all (its|their|my) boosts": do("lose", what="boost", n=ANY_NUMBER),
        "switch expeditions": do("switch"),
        "defect": do("defect"),
        "activate its <what:symbol> abilities": do("activate"),
    },
    "gifts": {
        "<first:gift> [and <second:gift>]": lambda first, second=(): first + second,
        "<first:gift> (,|or) <second:gift_choice>": _one_of,
    },
    "gift_choice": {"<gift>": same, "<first:gift> or <second:gift>": _one_of},
    "gift": {
        "<what:status>": do("gain"),
        "<n:amount> <what:counter> [per <tally>] [, up to a max of <limit:number>]": _counters,
    },
    "to": {
        "(to|in) reserve": "reserve",
        "(to|in|into) (its owner's|your) hand": "hand",
        "to the top of its owner's deck": "deck",
        "in (its owner's|my owner's|your) mana zone": "mana",
    },
    "site": {
        "in <place>": lambda place: Effect("create", place=place),
        ", distributed (as you choose among any number of target|among any) expeditions": Effect(
            "create", place="split"
        ),
        "in <who:owner> landmarks": lambda who: Effect("create", to="landmarks", who=who),
        "in target opponent's companion expedition": Effect(
            "create", place="companion", who="opponent"
        ),
        "in the companion expedition of its owner": Effect(
            "create", place="companion", who="owner"
        ),
    },
    "owner": {
        "your": "you",
        "(target opponent's|another target player's)": "opponent",
        "target player's": "target",
        "each player's": "each",
        "(its controller's|that player's)": "owner",
    },
    "price": {"for free": (0, "free"), "for { <n:number> } less": lambda n: (n, "")},
    "side": {"hero expedition": "hero", "companion expedition": "companion"},
    "floor": {", down to a minimum of { <number> }": same},
    "coming": {
        "the next <cards:described> [that] you play <what:duration> [<more:details>]": _coming,
        "the next <cards:described> you play <more:details> <what:duration>": _coming,
    },
    "top_cards": {"the top card": 1, "the top <number> cards": same},
    "player": {
        "each player": "each",
        "target opponent": "opponent",
        "target player": "target",
        "its (owner|controller)": "owner",
    },
    "may": {"may": True},
    # What any player can be told to do. In an Effect, "you" is the player who does it.
    "deed": {
        "draw <n:amount> card": do("draw"),
        "resupply": do("resupply"),
        "exhausted resupply": do("resupply", what="exhausted"),
        "sacrifice (<cards:some>|<cards:pronoun>)": do_own("sacrifice"),
        "[immediately] pass": do("pass"),
        "become first player": do("go_first"),
        "[immediately] play <cards> <price> [in (your|their) <place:side>]": _play,
        "[immediately] play <price> <cards>": _play,
    },
    "their_deed": {
        "<deed>": same,
        "discard a card from their hand": do("send", cards=_THEIR_HAND, to="discard"),
        "put a card from their hand in reserve": do("send", cards=_THEIR_HAND, to="reserve"),
        "discard their hand": do("send", cards=replace(_THEIR_HAND, pick="all"), to="discard"),
        "discard their hand and their reserve": do(
            "send", cards=Select(zones=("hand", "reserve"), whose="you"), to="discard"
        ),
        "put <n:top_cards> of their deck in their mana zone": do("grow"),
    },
    "two_deeds": {
        "<who:player> <first:their_deed> , then <second:their_deed>": (
            lambda who, first, second: _done_by(who, first + second)
        ),
    },
    "action": {
        "[you] <deed>": same,
        "<two_deeds>": same,
        "[starting with you ,] <who:player> [<may>] <deed:their_deed>": _done_by,
        "<who:player> chooses <cards:some> they control . it <fate:change>": (
            lambda who, cards, fate: _done_by(who, befall(replace(cards, whose="you"), fate))
        ),
        "<coming> costs <n:mana> less": _next_costs,
        "<coming> is free": _next_costs,
        "pay <n:mana> less for <coming> [<limit:floor>]": _next_costs,
        "reduce the cost of <coming> by <n:mana>": _next_costs,
        "<coming> <fate>": _next_gains,
        "[have] <cards> [each] <fate>": befall,
        "give me that many boosts": do("gain", what="boost", n=THAT_MANY),
        "give <cards> <fate:gifts>": befall,
        "give <fate:gifts> to <cards>": befall,
        "we both <fate>": lambda fate: befall(IT, fate) + befall(ME, fate),
        "target <cards:some>": lambda cards: do("target")(cards=replace(cards, pick="target")),
        f"{_SEND} <cards> <to>": do("send"),
        "choose <cards:some> and put them in your expeditions": do_own("send", to="expedition"),
        "send <to> <cards>": do("send"),
        "discard the other cards": do("send", cards=REVEALED, to="discard"),
        "discard <cards>": do("send", to="discard"),
        "exhaust <cards>": do("exhaust"),
        "ready <n:amount> mana orbs": do("ready_orbs"),
        "ready <cards>": do("ready"),
        "augment <cards>": do("augment"),
        "double the number of boosts on <cards>": do("double", what="boost"),
        "remove <n:number> counters from <cards>": do("lose"),
        "remove all boosts from <cards>": do("lose", what="boost", n=ANY_NUMBER),
        "spend <n:number> of my <what:counter>": do("spend"),
        "spend <n:number> <what:counter> from <cards:some>": do("spend"),
        "activate the <what:symbol> abilities of <cards>": do("activate"),
        "exchange <cards> with a card from your hand": do("exchange"),
        "target <cards:some> and exchange their boosts": (
            lambda cards: do("swap_boosts")(cards=replace(cards, pick="target"))
        ),
        "reveal <n:top_cards> of your deck": do("reveal"),
        "reveal <cards:some>": lambda cards: do("show")(cards=cards) if cards.zones else None,
        "draw that many cards": do("draw", n=THAT_MANY),
        "draw it": (Effect("send", IT, to="deck"), Effect("draw")),  # a card just revealed
        "resupply again": do("resupply"),
        "put <n:top_cards> of your deck in your mana zone [, exhausted]": do("grow"),
        "create <n:amount> <what:token> <site> [per <tally>]": _create,
        'create a <what:token> <site> with " <trigger> — <effects:steps> "': _create_with,
        "rush": lambda: _play(PLAYABLE),
        "rush <cards:some>": _play,
        "sabotage": do("sabotage"),
        "after you": do("after_you"),
        "pay <n:mana>": do("pay"),
        "roll a die": do("roll"),
        "increase the result by <n:number>": do("raise_result"),
        "you win the game": do("win"),
        "<place> moves forward one region": do("advance"),
        "<place> moves backwards one region": do("retreat"),
        "<place> can't move forward this day": do("halt"),
        "<place> ascends": do("ascend"),
    },
}
