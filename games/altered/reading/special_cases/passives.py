"""Special cases among passive abilities and quick actions."""

from msgspec.structs import replace

from games.altered.reading.amounts import RESULT
from games.altered.reading.special_cases.shorthand import (
    CHARACTER,
    DRAW,
    PERMANENT,
    RESUPPLY,
    ROLL,
    TARGET_CHARACTER,
    YOUR_RESERVE,
    Cases,
    boost,
    create,
    exhaust_me_to,
    if_,
    on_a,
)
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    Action,
    Condition,
    Count,
    Effect,
    Passive,
    Reaction,
    Select,
)

_FURTHER, _STAY, _EXHAUST = Effect("further"), Effect("stay"), Effect("exhaust")
_WITH_ME = Select(kinds=CHARACTER, place="mine")
_COSTS_THE_RESULT = Condition(cards=Select("it", at_least=RESULT, at_most=RESULT))
_DRAW_IT = (Effect("send", IT, to="deck"), DRAW)
_DISCARD_PILE = Select(zones=("discard",), whose="you")


def _instead_of_advancing(*effects: Effect, what: str = "") -> tuple[Passive]:
    return (Passive("advance_instead", place="mine", what=what, effects=effects),)


def _discard_me_instead(reward: Effect) -> tuple[Passive]:
    return _instead_of_advancing(Effect("send", to="discard", may=True, then=(_STAY, reward)))


def _ready(*costs: Effect, cards: Select) -> Action:
    return Action((Effect("ready", cards),), (_EXHAUST, *costs))


CASES: Cases = {
    # Frozen Reprocessor (AX 45 C)
    "346675a0c1": (Passive("uncounted", replace(YOUR_RESERVE, status=("exhausted",)), limit=1),),
    # Eat Me Energy Bars (BR 45 C)
    "bacdca9d5b": (Passive("gigantic", _WITH_ME, test=Condition(cards=_WITH_ME, at_most=1)),),
    # The Wayfarer (LY 62 C)
    "da267f1f3b": (Passive("roll_reveals", effects=(if_(_COSTS_THE_RESULT, *_DRAW_IT),)),),
    # The Wayfarer (LY 62 R1)
    "82b5a44a3a": (
        Passive(
            "roll_reveals",
            effects=(if_(_COSTS_THE_RESULT, exhaust_me_to(Effect("play", IT, 0, "free"))),),
        ),
    ),
    # The Wayfarer (LY 62 R2)
    "30dcb40a08": (
        Reaction(
            "plays",
            (ROLL, Effect("reveal", then=(if_(_COSTS_THE_RESULT, *_DRAW_IT),))),
            Select(whose="you", kinds=("Bureaucrat",)),
        ),
    ),
    # Rune's Testament (OR 61 C)
    "dfe75c2704": _discard_me_instead(Effect("draw", n=2)),
    # Rune's Testament (OR 61 R1)
    "6853511bb0": _discard_me_instead(Effect("keep_one", n=4)),
    # Eris (LY 75 R2)
    "813a32ec53": _instead_of_advancing(
        ROLL, on_a(4, None, _FURTHER), on_a(1, 1, _STAY), what="dusk"
    ),
    # Eris (LY 75 C)
    "4323d921f1": _instead_of_advancing(ROLL, on_a(4, None, _FURTHER), what="dusk"),
    # Pegasus (OR 115 C)
    "6fc9fb5783": _instead_of_advancing(_FURTHER, what="ascension"),
    # Reap the Mana (BR 121 C)
    "6ae0a44bb6": (
        Passive("advance_instead", place="yours", what="dusk", effects=(exhaust_me_to(_FURTHER),)),
    ),
    # Mandjet (OR 81 R1)
    "3da6f75b24": (Passive("ascend_again", place="yours", effects=(RESUPPLY,)),),
    # Wigwagging Kiwi (OR 111 R1)
    "f088647841": (Passive("ascend_again", place="yours", effects=(boost(),)),),
    # Don Juan (LY 96 C)
    "0e6aea6086": (
        Passive(
            "leave_instead",
            what="reserve",
            effects=(Effect("gain", what="fleeting"), Effect("defect")),
        ),
    ),
    # The Embassy (MU 101 R1)
    "e21874fdee": (
        Passive("tough", Select(whose="you", kinds=CHARACTER, status=("anchored", "asleep"))),
    ),
    # Give Fate a Twist! (LY 122 E)
    "f46047007b": (Passive("die_bonus", effects=(_EXHAUST,)),),
    # Sam & Spook (YZ 105 C)
    "097baf7fbb": (
        Passive("complete_when", test=Condition(cards=_DISCARD_PILE, at_least=6)),
        Reaction(
            "discarded",
            (Effect("send", IT, to="reserve"),),
            Select(zones=("hand",), whose="you"),
            what="by_you",
            completed=True,
        ),
    ),
    # The Kadigir, Yzmir Bastion (YZ 30 R1)
    "41207438d5": (
        Action(
            (
                Effect("discount", Select(kinds=("spell",)), ANY_NUMBER, "turn"),
                Effect(
                    "next",
                    Select(kinds=("spell",)),
                    what="turn",
                    parts=(
                        if_(
                            Condition("played", Select("it", ("hand",))),
                            Effect("lose", IT, what="fleeting"),
                        ),
                    ),
                ),
            ),
            (_EXHAUST,),
        ),
    ),
    # Restocking Station (AX 81 R1)
    "ca13ffc441": (
        Action(
            (Effect("lose", replace(TARGET_CHARACTER, counted=RESULT), what="fleeting"),),
            (_EXHAUST, Effect("spend", n=ANY_NUMBER, what="Kelon")),
        ),
    ),
    # Della & Bolt (AX 85 C)
    "18176f0632": (
        _ready(
            cards=Select(
                "target", either=(Select(kinds=PERMANENT, at_most=4), Select(zones=("reserve",)))
            )
        ),
        _ready(Effect("pay", n=2), cards=Select("target", kinds=PERMANENT, at_least=5)),
    ),
    # The Reunion (OR 101 R1)
    "b4b6d76833": (
        Action(
            (
                Effect(
                    "choose",
                    n=Count(cards=Select(zones=("landmarks",), whose="you")),
                    may=True,
                    parts=(
                        create("Ordis Recruit", place="target", being="companions"),
                        create("Ordis Recruit", place="target", being="heroes"),
                        boost(1, replace(TARGET_CHARACTER, count=2, up_to=True)),
                        DRAW,
                    ),
                ),
            ),
            (_EXHAUST,),
        ),
    ),
    # Yeong-gi & Ember (LY 105 C)
    "7a53c70d2d": (
        Action(
            (
                ROLL,
                Effect("raise_result", what="Luck"),
                if_(
                    Condition("result", at_least=4),
                    Effect(
                        "activate",
                        Select("target", ("expedition",), "you", CHARACTER),
                        what="support",
                        may=True,
                    ),
                    otherwise=(Effect("gain", what="Luck"),),
                ),
            ),
            (_EXHAUST,),
        ),
    ),
}
