"""The grammar of what any player can be told to do. In an Effect, "you" is whoever does it."""

from msgspec.structs import replace

from games.altered.reading.actions import Effects, befall, do, do_own
from games.altered.reading.linking import with_player
from games.altered.reading.nouns import same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import Effect, Measure, Select, Who

_THEIR_HAND = Select("choose", zones=("hand",), whose="you")


def _done_by(who: Who, deed: Effects, may: bool = False) -> Effects | None:
    if len(deed) > 1 and (may or who not in ("each", "opponent")):
        return None
    return tuple(replace(effect, who=who, may=may) for effect in with_player(deed, "you"))


def _twice(who: Who, deed: Effects) -> Effects | None:
    once = _done_by(who, deed, may=True)
    return once * 2 if once and who == "opponent" else None


def _sacrifice_greatest(cards: Select, measure: Measure) -> Effects:
    greatest = replace(cards, pick="choose", whose="you", measure=measure, greatest=True)
    return (Effect("sacrifice", greatest),)


RULES: Rules = {
    "player": {
        "each player": "each",
        "target opponent": "opponent",
        "target player": "target",
        "its owner": "owner",
        "its controller": "controller",
    },
    "may": {"may": True},
    "deed": {
        "draw <n:amount> card": do("draw"),
        "resupply [again]": do("resupply"),
        "exhausted resupply": do("resupply", what="exhausted"),
        "sacrifice (<cards:some>|<cards:pronoun>)": do_own("sacrifice"),
        "[immediately] pass": do("pass"),
        "become first player": do("go_first"),
    },
    "their_deed": {
        "<deed>": same,
        "discard a card from their hand": do("send", cards=_THEIR_HAND, to="discard"),
        "put a card from their hand in reserve": do("send", cards=_THEIR_HAND, to="reserve"),
        "discard their <zones>": (
            lambda zones: do("send")(cards=Select(zones=zones, whose="you"), to="discard")
        ),
        "discard their hand and their reserve": do(
            "send", cards=Select(zones=("hand", "reserve"), whose="you"), to="discard"
        ),
        "put <n:top_cards> of their deck in their mana zone": do("grow"),
        "exhaust <cards:some>": do("exhaust"),
        "sacrifice the <cards:head> they control with the highest <measure>": _sacrifice_greatest,
    },
    # text.py writes in the "they" that the card leaves out.
    "their_deeds": {
        "<first:their_deed> [(,|, then|and) they <second:their_deeds>]": (
            lambda first, second=(): first + second
        ),
    },
    "action": {
        "[you] <deed>": same,
        "[starting with you ,] <who:player> [<may>] <deed:their_deeds>": _done_by,
        "<who:player> may <deed:their_deed> , then may do it again": _twice,
        "that opponent targets a <cards:head> in your reserve . exhaust it": (
            lambda cards: do("exhaust", who="opponent")(
                cards=replace(cards, pick="target", zones=("reserve",), whose="opponent")
            )
        ),
        "<who:player> chooses <cards:some> . it <fate:change>": (
            lambda who, cards, fate: _done_by(who, befall(cards, fate))
        ),
    },
}
