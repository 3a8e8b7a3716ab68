"""The grammar of single actions. Each means a tuple of effects, done in order."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from games.altered.reading.amounts import per
from games.altered.reading.nouns import REVEALED, both, same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    ME,
    Amount,
    Count,
    Effect,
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


def _sabotage(cards: Select) -> Effects | None:
    aimed = both(cards, Select("target", ("reserve",), up_to=True))
    return do("sabotage")(cards=aimed) if aimed else None


def _distribute(n: int, cards: Select, pick: Any = "choose") -> Effects:
    among = replace(cards, pick=pick, count=ANY_NUMBER, up_to=True)
    return (Effect("distribute", among, n, "boost"),)


def _send_to_mana(cards: Select, to: str, what: str) -> Effects | None:
    return do("send")(cards=cards, to=to, what=what) if to == "mana" else None


_SEND = "(send|return|put)"

RULES: Rules = {
    # What happens to a card: the part of a clause after its subject.
    "fate": {
        "<first:change> [(and|, then) <second:fate>]": lambda first, second=(): first + second,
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
        "activate one of its <what:symbol> abilities": do("activate", limit=1),
        "activate (its|my) {d} ability": do("activate", what="support"),
    },
    "gifts": {
        "<first:gift> [and <second:gift>]": lambda first, second=(): first + second,
        "<first:gift> (,|or) <second:gift_choice>": _one_of,
    },
    "gift_choice": {"<gift>": same, "<first:gift> or <second:gift>": _one_of},
    "gift": {
        "<what:status>": do("gain"),
        "<n:amount> <what:counter> [per <tally>] [<limit:cap>]": _counters,
    },
    "cap": {", up to a max of <number> [boosts on me]": same},
    "orb": {", exhausted": "", "as a ready mana orb": "ready"},
    "aimed": {"target": "target"},
    "to": {
        "(to|in) reserve": "reserve",
        "(to|in|into) (its owner's|your) hand": "hand",
        "to the top of its owner's deck": "deck",
        "in (its owner's|my owner's|your) mana zone": "mana",
    },
    "top_cards": {"the top card": 1, "the top <number> cards": same},
    "action": {
        "[have] <cards> [each] <fate>": befall,
        "give me that many boosts": do("gain", what="boost", n=THAT_MANY),
        "give <cards> <fate:gifts>": befall,
        "give <fate:gifts> to <cards>": befall,
        "we both <fate>": lambda fate: befall(IT, fate) + befall(ME, fate),
        "target <cards:some>": lambda cards: do("target")(cards=replace(cards, pick="target")),
        f"{_SEND} <cards> <to>": do("send"),
        f"{_SEND} <cards> <to> <what:orb>": _send_to_mana,
        "choose <cards:some>": do("target"),
        "choose <cards:some> and put them in your expeditions": do_own("send", to="expedition"),
        "send <to> <cards>": do("send"),
        "discard the (other cards|rest)": do("send", cards=REVEALED, to="discard"),
        "discard your <zones>": (
            lambda zones: do("send")(cards=Select(zones=zones, whose="you"), to="discard")
        ),
        "discard <n:top_cards> of your deck": (
            lambda n: (Effect("reveal", n=n), Effect("send", IT, to="discard"))
        ),
        "distribute <n:number> boosts among any [<pick:aimed>] <cards:described>": _distribute,
        "[you] take control of <cards>": do("take"),
        "take control of <cards> , putting it in my expedition if it's an expedition permanent": do(
            "take", place="mine"
        ),
        "complete me": do("complete"),
        "discard <cards>": do("send", to="discard"),
        "exhaust <cards>": do("exhaust"),
        "ready <n:amount> mana orbs": do("ready_orbs"),
        "ready <cards>": do("ready"),
        "augment <cards>": do("augment"),
        "double the number of boosts on <cards>": do("double", what="boost"),
        "remove <n:number> counters from <cards>": do("lose"),
        "remove up to <n:number> counters from <cards>": do("lose", up_to=True),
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
        "put <n:top_cards> of your deck in your mana zone [, exhausted]": do("grow"),
        "sabotage": do("sabotage"),
        "sabotage a <cards:described>": _sabotage,
        "after you": do("after_you"),
        "pay <n:mana>": do("pay"),
        "roll a die": do("roll"),
        "increase the result by <n:number>": do("raise_result"),
        "you win the game": do("win"),
        "play another turn": do("extra_turn"),
        "target a player": do("pick_player"),
        "this day , <passives:passive>": do("impose", what="day"),
    },
}
