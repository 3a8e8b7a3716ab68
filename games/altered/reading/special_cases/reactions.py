"""Special cases among Reactions."""

from msgspec.structs import replace

from games.altered.reading.actions import PLAYABLE
from games.altered.reading.special_cases.shorthand import (
    CHARACTER,
    DRAW,
    MAKE_IT_FLEETING,
    RESUPPLY,
    SABOTAGE,
    TARGET_CHARACTER,
    YOUR_PERMANENTS,
    YOUR_RESERVE,
    Cases,
    boost,
    create,
    exhaust_me_to,
    if_,
)
from games.altered.vocabulary import (
    IT,
    WAS,
    WATCHED,
    Condition,
    Count,
    Effect,
    Passive,
    Reaction,
    Select,
    Trigger,
)

_TARGET_IN_RESERVE = Select("target", ("reserve",))
_EXHAUSTED = Select(status=("exhausted",), either=(YOUR_PERMANENTS, YOUR_RESERVE))
_YOUR_LANDMARKS = Select(zones=("landmarks",), whose="you")
_YOUR_CHARACTERS = Select(zones=("expedition",), whose="you", kinds=CHARACTER)
_MIMIC = Effect(
    "target",
    replace(TARGET_CHARACTER, place="facing"),
    then=(Effect("copy_subtypes", IT), boost(Count("highest", IT, measure="highest"))),
)
_RUSH_AT_HAND_COST = Effect("play", PLAYABLE, 0, "hand_cost", may=True)
_MANASEED_OR_SABOTAGE = (SABOTAGE, create("Manaseed", to="landmarks"))
_SABOTAGE_SEND_OR_BOOST = (SABOTAGE, Effect("send", TARGET_CHARACTER, to="reserve"), boost(2))
_A_FEAT = Select("choose", whose="you", kinds=("Feat",))
_ASCENSION_DRAW = Reaction(
    "advances",
    (
        if_(
            Condition("expeditions", place="its_facing", being="empty"),
            DRAW,
        ),
    ),
    place="yours",
    being="ascended",
    once=True,
)
_DISCARD_IT = Effect("send", IT, to="discard")


def _on(trigger: Trigger, *effects: Effect) -> tuple[Reaction]:
    return (Reaction(trigger, effects),)


def _borrow(n: int) -> Effect:
    cards = replace(YOUR_RESERVE, pick="choose", kinds=CHARACTER, count=n, up_to=n > 1)
    return Effect("send", cards, to="discard", may=True, then=(Effect("borrow", IT, n, "reserve"),))


def _with_characters(n: int, effect: Effect) -> Effect:
    return if_(Condition(cards=_YOUR_CHARACTERS, at_least=n), effect)


CASES: Cases = {
    # Gibil (AX 40 R1)
    "f8b1818ca4": _on(
        "join",
        if_(
            Condition(cards=YOUR_PERMANENTS, at_least=2),
            create("Brassbug", n=2, place="target"),
            otherwise=(create("Brassbug", place="target"),),
        ),
    ),
    # Doppelgänger (OR 73 R2)
    "6003631237": _on("hand", _MIMIC),
    # Doppelgänger (OR 73 C)
    "9177405375": _on("join", _MIMIC),
    # Zhen & Zephyr (OR 65 C)
    "a7d9500efd": (_ASCENSION_DRAW,),
    # Zhen & Zephyr (OR 65 C)
    "0a72058f25": (_ASCENSION_DRAW,),
    # Bluecap (OR 69 R1)
    "0f791e1d45": (
        Reaction(
            "stalls",
            (
                if_(
                    Condition("expeditions", place="yours", being="stalled", at_least=2),
                    create("Aerolith", n=2, to="landmarks"),
                    otherwise=(create("Aerolith", to="landmarks"),),
                ),
            ),
            place="mine",
        ),
    ),
    # Moyo & Silk (YZ 65 C)
    "b719536602": (
        Reaction(
            "plays",
            (
                exhaust_me_to(
                    create("Mana Moth", place="hero"),
                    if_(Condition(cards=replace(WATCHED, measure="base_cost", at_least=7)), DRAW),
                ),
            ),
            Select(whose="you", kinds=("spell",), measure="base_cost", at_least=4),
        ),
    ),
    # Reka Magnate (AX 93 R1)
    "112bab9ce1": _on(
        "reserve",
        Effect(
            "exhaust",
            replace(YOUR_PERMANENTS, pick="choose"),
            may=True,
            then=_MANASEED_OR_SABOTAGE,
            otherwise=(Effect("choose", parts=_MANASEED_OR_SABOTAGE),),
        ),
    ),
    # Sphura, Reka Hexarch (AX 95 E)
    "a60fdb9bfd": _on(
        "join",
        if_(
            Condition(cards=_EXHAUSTED, at_least=4),
            Effect("ready", replace(_EXHAUSTED, pick="choose", count=2, up_to=True)),
        ),
    ),
    # Thomas Edison (AX 90 C)
    "40a092f7ab": _on("join", _borrow(1)),
    # Thomas Edison (AX 90 R1)
    "be321fb9fc": _on("join", _borrow(2)),
    # Haven Trainer (BR 97 C)
    "6d5e340718": _on("hand", _RUSH_AT_HAND_COST),
    # Haven Trainer (BR 97 R1)
    "c57a8f7a65": _on("join", _RUSH_AT_HAND_COST),
    # Phoibos, Reka Hexarch (LY 98 E)
    "c0cab47269": _on(
        "hand",
        Effect(
            "show",
            Select("random", ("hand",), "opponent"),
            then=(
                if_(
                    Condition("expeditions", place="mine", being="contact"),
                    Effect(
                        "play",
                        IT,
                        0,
                        "free",
                        may=True,
                        then=(MAKE_IT_FLEETING,),
                        otherwise=(_DISCARD_IT,),
                    ),
                    otherwise=(_DISCARD_IT,),
                ),
            ),
        ),
    ),
    # Turuun & Benih (MU 85 C)
    "2683452ed6": _on("gives", exhaust_me_to(Effect("share_gift"))),
    # Matz & Hive (OR 85 C)
    "ba80032e67": _on(
        "noon",
        if_(
            Condition(cards=_YOUR_LANDMARKS, at_least=3),
            Effect(
                "sacrifice",
                replace(_YOUR_LANDMARKS, pick="choose"),
                may=True,
                then=(
                    Effect(
                        "play",
                        replace(
                            PLAYABLE, kinds=("landmark",), at_most=Count("highest", WAS, plus=2)
                        ),
                        0,
                        "free",
                    ),
                ),
            ),
        ),
    ),
    # Harry Houdini (YZ 86 R1)
    "9ac7071cab": _on(
        "hand",
        create(
            "Mana Moth",
            place="target",
            then=(
                if_(
                    Condition(cards=Select("it", whose="you")),
                    Effect("draw", who="opponent"),
                    otherwise=(DRAW,),
                ),
            ),
        ),
    ),
    # Hextag Chaser (YZ 87 C)
    "eb53e8e7c0": _on(
        "hand",
        Effect(
            "exhaust",
            _TARGET_IN_RESERVE,
            may=True,
            then=(
                Effect(
                    "all",
                    who="owner",
                    parts=(if_(Condition(cards=YOUR_RESERVE, at_most=1), RESUPPLY),),
                ),
            ),
        ),
    ),
    # Deploy the Shields! (AX 120 E)
    "3e37e85b94": _on(
        "join",
        if_(
            Condition(cards=replace(_YOUR_LANDMARKS, kinds=("token",)), at_least=0, at_most=0),
            create("Aerolith", to="landmarks"),
        ),
    ),
    # Plague of Arrogance (BR 116 E)
    "dc914dcbca": _on(
        "join",
        Effect(
            "sacrifice",
            _A_FEAT,
            then=(
                if_(
                    Condition(cards=replace(WAS, status=("completed",))),
                    Effect("choose", n=2, parts=_SABOTAGE_SEND_OR_BOOST),
                    otherwise=(Effect("choose", parts=_SABOTAGE_SEND_OR_BOOST),),
                ),
            ),
        ),
    ),
    # Hippogriff (OR 112 C)
    "60483e462f": (
        Reaction(
            "leaves", (create("Ordis Recruit", place="mine"),), Select("me", place="ascended")
        ),
    ),
    # Hippogriff (OR 112 R1)
    "96667382a0": (
        Reaction(
            "advances",
            (Effect("after_rest", parts=(create("Ordis Recruit", place="mine"),)),),
            place="mine",
            what="ascension",
        ),
    ),
    # Plague of Intolerance (OR 117 E)
    "6de05bfd97": _on(
        "hand",
        Effect("sacrifice", Select("choose", whose="you", kinds=CHARACTER)),
        _with_characters(2, DRAW),
        _with_characters(4, boost(2)),
        _with_characters(6, boost(1, replace(_YOUR_CHARACTERS, other=True))),
    ),
    # Pegasus (OR 115 R1)
    "53a7ac9e3a": (
        Reaction(
            "advances",
            (Effect("win"),),
            place="yours",
            what="ascension",
            once=True,
            test=Condition("expeditions", place="yours", being="by_ascension", at_least=2),
        ),
    ),
    # Evacuate the City! (OR 122 E)
    "8dc1c089da": _on(
        "noon", Effect("ascend", place="companion"), create("Ordis Recruit", place="companion")
    ),
    # The Trojan Horse (OR 145 R2)
    "58646a1616": _on("leaves", create("Ordis Recruit", place="yours", who="my_owner")),
    # Ship Security Officer (OR 138 R1)
    "0fc1af420c": _on(
        "join",
        Effect(
            "send",
            replace(_TARGET_IN_RESERVE, whose="opponent"),
            to="hand",
            may=True,
            then=(
                Effect(
                    "impose",
                    what="day",
                    passives=(Passive("unplayable", Select(whose="opponent", named="it")),),
                ),
            ),
        ),
    ),
}
