"""A short game for each word of the vocabulary that no scenario shows, on a made-up card, Odd."""

from games.engine.scenarios import Expected, Scenario

CASES: list[Scenario] = []
IT = {"pick": "it"}
BOOST = {"do": "gain", "what": "boost"}
DRAW = {"do": "draw"}
RESULT = {"of": "result"}
THEIRS = {"pick": "target", "whose": "opponent"}
CHARACTERS = {"kinds": ["character"]}
MY_RESERVE = {"zones": ["reserve"], "whose": "you"}
OTHERS = [
    {"name": "Small", "costs": [1, 1], "statistics": [1, 1, 1], "subtypes": ["Animal"]},
    {"name": "Big", "costs": [3, 2], "statistics": [4, 0, 4]},
    {"name": "Tower", "type": "landmark", "costs": [2, 2]},
    {"name": "Trick", "type": "spell", "costs": [1, 1], "spell": [DRAW]},
    {
        "name": "Helper",
        "costs": [1, 1],
        "statistics": [1, 1, 1],
        "reactions": [
            {"on": "reserve", "effects": [BOOST]},
            {"on": "reserve", "effects": [DRAW]},
        ],
        "actions": [{"support": True, "effects": [{"do": "resupply"}]}],
    },
]


def case(name, card, board, choices=(), one=None, two=None, dice=(), phase="Noon", **expected):
    """Odd is in the Hero Expedition, unless `one` puts it elsewhere."""
    one = one or {}
    if "Odd" not in str(one) + str(two):
        one = one | {"hero_expedition": ["Odd", *one.get("hero_expedition", ())]}
    odd = {"name": "Odd", "costs": [1, 1], **card}
    if "type" not in card:
        odd = {"statistics": [2, 2, 2], **odd}
    position = {"cards": [odd, *OTHERS], "one": one, "two": two or {}, "phase": phase}
    until = "Morning" if phase == "Night" else "Night"
    expect = Expected(board, **expected)
    CASES.append(
        Scenario(name, "", (), expect, position=position, choices=choices, dice=dice, until=until)
    )


def at_noon(*effects):
    return {"reactions": [{"on": "noon", "effects": list(effects)}]}


def passive(rule, **fields):
    return {"passives": [{"rule": rule, **fields}]}


def boosts(n):
    return {"marks": [f"{n} boost{'s' * (n > 1)}"] if n else []}


def when(test, *effects):
    return {"do": "if", "test": test, "then": list(effects)}


def counts(name, count, n, one=None, two=None):
    board = {"0.hero_expedition/Odd": boosts(n)}
    case(name, at_noon(BOOST | {"n": count}), board, one=one, two=two)


# Numbers and selectors
THREE = {"companion_expedition": ["Small", "Big", "Big"]}
counts("highest", {"of": "highest", "measure": "forest", "cards": {}}, 4, THREE)
counts("total", {"of": "total", "cards": {"other": True}}, 7, THREE)
counts("different", {"of": "different", "cards": {"other": True}}, 2, THREE)
counts("most", {"cards": {}, "most": 3}, 3, THREE)
counts("greatest", {"cards": {"greatest": True}}, 2, THREE)
counts("named", {"cards": {"named": "Small"}}, 1, THREE)
counts("holding", {"of": "holding", "cards": {"other": True}, "place": "yours"}, 1, THREE)
counts("zero-here", {"cards": {"status": ["zero_here"]}}, 2, THREE)
counts("empty", {"of": "expeditions", "being": "empty"}, 3)
counts("start", {"of": "expeditions", "being": "start"}, 3, two={"steps": [0, 1]})
counts(
    "either",
    {"cards": {"either": [{"kinds": ["permanent"]}, MY_RESERVE]}},
    2,
    {"landmarks": ["Tower"], "reserve": ["Big"], "hand": ["Tower"]},
    {"reserve": ["Big"]},
)
counts(
    "supporting",
    {"cards": MY_RESERVE | {"status": ["supporting"]}},
    1,
    {"reserve": ["Helper", "Big"]},
)
case(
    "also",
    at_noon(when({"cards": {}, "also": [{"cards": MY_RESERVE}]}, DRAW)),
    {"0.hand": 0},
)
case(
    "was",
    at_noon(
        {"do": "send", "to": "discard", "cards": THEIRS},
        when(
            {"cards": {"pick": "was", "measure": "base_cost", "at_most": 2}},
            DRAW | {"who": "controller"},
        ),
    ),
    {"1.hand": 1, "1.discard": ["Big"]},
    two={"hero_expedition": [{"name": "Big", "fleeting": True}]},
)
case(
    "watched",
    {
        "reactions": [
            {
                "on": "joins",
                "cards": CHARACTERS,
                "effects": [
                    {"do": "sacrifice", "cards": {"pick": "choose", "kinds": ["permanent"]}},
                    BOOST | {"cards": {"pick": "watched"}},
                ],
            }
        ]
    },
    {"0.hero_expedition/Small": boosts(1), "0.discard": ["Tower"]},
    ("Play Small", "Hero"),
    {"hand": ["Small"], "landmarks": ["Tower"]},
    phase="Afternoon",
)
case(
    "another-than-it",
    at_noon({"do": "target", "cards": THEIRS}, BOOST | {"cards": {"but": ["it"]}}),
    {"0.hero_expedition/Odd": boosts(1), "1.hero_expedition/Big": boosts(0)},
    two={"hero_expedition": ["Big"]},
)
case(
    "a-price-of-two-cards-is-paid-in-full",
    at_noon(
        {
            "do": "send",
            "to": "discard",
            "cards": MY_RESERVE | {"pick": "choose", "count": 2},
            "may": True,
            "then": [DRAW],
        }
    ),
    {"0.hand": 0, "0.reserve": 1},
    one={"reserve": ["Big"]},
)

# Actions
case(
    "distribute",
    at_noon({"do": "distribute", "n": 3, "what": "boost", "cards": {"pick": "target"}}),
    {"0.hero_expedition/Odd": boosts(2), "0.hero_expedition/Small": boosts(1)},
    ("Odd", "Small", "Odd"),
    {"hero_expedition": ["Small"]},
)
case(
    "take",
    at_noon({"do": "take", "cards": THEIRS}),
    {"0.landmarks": ["Tower"], "1.landmarks": 0},
    two={"landmarks": ["Tower"]},
)
case(
    "pay-x",
    at_noon({"do": "pay_x", "n": 2}, BOOST | {"n": RESULT}),
    {"0.hero_expedition/Odd": boosts(2), "0.ready": 1},
    ("2",),
)
case(
    "remove-up-to",
    at_noon({"do": "lose", "n": 2, "up_to": True, "cards": THEIRS}),
    {"1.hero_expedition/Big": boosts(2)},
    ("1",),
    two={"hero_expedition": [{"name": "Big", "boosts": 3}]},
)
case(
    "spend-to-raise",
    at_noon({"do": "roll"}, {"do": "raise_result", "what": "Luck"}, DRAW | {"n": RESULT}),
    {"0.hand": 4, "0.hero_expedition/Odd": {"marks": ["1 Luck"]}},
    ("2",),
    {"hero_expedition": [{"name": "Odd", "counters": 3, "counter": "Luck"}]},
    dice=(2,),
)
case(
    "three-expeditions",
    at_noon({"do": "create", "what": "Brassbug", "place": "target", "expeditions": 3}),
    {"0.hero_expedition": 2, "0.companion_expedition": 1, "1.hero_expedition": 1},
    ("Hero", "Companion", "Hero"),
)
case(
    "an-opponents-expedition",
    at_noon({"do": "create", "what": "Brassbug", "place": "target", "being": "opponents"}),
    {},
    offered=("Player 2's Hero",),
    not_offered=("Your",),
)
case(
    "search",
    at_noon({"do": "send", "to": "hand", "cards": {"pick": "choose", "zones": ["deck"]}}),
    {"0.hand": ["Tower"], "0.deck": 2},
    ("Tower",),
    {"deck": ["Big", "Small", "Tower"]},
)
case(
    "keep-one",
    at_noon({"do": "keep_one", "n": 2}),
    {"0.hand": ["Small"], "0.discard": ["Big"], "0.deck": 1},
    ("Small",),
    {"deck": ["Big", "Small", "Tower"]},
)
case(
    "position",
    at_noon(
        {"do": "send", "to": "deck", "what": "position", "n": 2, "cards": THEIRS},
        {"do": "resupply", "who": "opponent"},
        DRAW | {"who": "opponent"},
    ),
    {"1.hand": ["Big"], "1.reserve": ["Small"]},
    two={"hero_expedition": ["Big"], "deck": ["Small", "Tower"]},
)
case("ready-orb", at_noon({"do": "send", "to": "mana", "what": "ready"}), {"0.ready": 4})
case(
    "narrow-sabotage",
    at_noon({"do": "sabotage", "cards": {"pick": "target", "at_most": 1}}),
    {},
    two={"reserve": ["Small", "Big"]},
    offered=("Small",),
    not_offered=("Big",),
)
case(
    "copy-subtypes",
    at_noon(
        {"do": "copy_subtypes", "cards": THEIRS}, DRAW | {"n": {"cards": {"kinds": ["Animal"]}}}
    ),
    {"0.hand": 2},
    two={"hero_expedition": ["Small"]},
)
case(
    "activate-one",
    at_noon({"do": "activate", "what": "reserve", "limit": 1, "cards": THEIRS}),
    {"1.hand": 1, "1.hero_expedition/Helper": boosts(0)},
    ("Draw",),
    two={"hero_expedition": ["Helper"]},
)
case(
    "activate-support",
    at_noon({"do": "activate", "what": "support", "cards": {"other": True}}),
    {"0.reserve": 1, "0.hero_expedition": 2},
    one={"hero_expedition": ["Helper"]},
)
case(
    "borrow",
    at_noon({"do": "borrow", "what": "reserve", "cards": MY_RESERVE}),
    {"0.hand": 0, "0.hero_expedition/Odd": boosts(1)},
    ("boost",),
    {"reserve": ["Helper"]},
)
case(
    "terrain-markers",
    at_noon(
        {"do": "mark", "what": "water"},
        {"do": "move_marker", "what": "water"},
        DRAW | {"n": {"of": "expeditions", "being": "single_terrain"}},
    ),
    {"0.hand": 2},
    ("the Companion region",),
    says=("Water Terrain Marker on the Companion region", "Marker on the Hero region"),
)
case(
    "impose",
    at_noon(
        {"do": "pick_player"},
        {
            "do": "impose",
            "what": "day",
            "passives": [{"rule": "tough", "cards": {"whose": "that"}}],
        },
    ),
    {"1.hero_expedition/Big": {"marks": ["Tough 1"]}, "0.hero_expedition/Odd": boosts(0)},
    ("Player 2",),
    two={"hero_expedition": ["Big"]},
)
case(
    "share-gift",
    {
        "actions": [
            {"costs": [{"do": "exhaust"}], "effects": [DRAW | {"who": "opponent", "n": 2}]}
        ],
        "reactions": [{"on": "gives", "effects": [{"do": "share_gift"}]}],
    },
    {"0.hand": 2, "1.hand": 2},
    ("Use Odd", "*"),
    phase="Afternoon",
)

# Playing
FREE = {"do": "play", "what": "free"}
case(
    "play-from-any-reserve",
    at_noon(
        {"do": "target", "cards": THEIRS | {"zones": ["reserve"]}},
        FREE | {"cards": IT},
        {"do": "send", "to": "hand", "cards": IT},
    ),
    {"1.hand": ["Big"], "1.reserve": 0, "0.ready": 3},
    ("Play Big", "Companion"),
    two={"reserve": ["Big"]},
    says=("Player 1 plays Big from Reserve into the Companion",),
)
case(
    "play-a-random-spell-as-fleeting",
    at_noon(
        {"do": "show", "cards": {"pick": "random", "zones": ["hand"], "whose": "opponent"}},
        FREE | {"cards": IT, "then": [{"do": "gain", "what": "fleeting", "cards": IT}]},
    ),
    {"0.hand": 1, "1.discard": ["Trick"]},
    ("Play Trick",),
    two={"hand": ["Trick"]},
)
case(
    "play-within-a-total",
    at_noon(
        {"do": "reveal", "n": 3},
        FREE
        | {
            "cards": {
                "pick": "choose",
                "zones": ["limbo"],
                "total": True,
                "at_most": 4,
                "count": 99,
            }
        },
    ),
    {},
    ("Play Big",),
    {"deck": ["Big", "Tower", "Small"]},
    offered=("Small", "Decline"),
    not_offered=("Tower",),
)
case(
    "cheaper-on-one-side",
    {"costs": [4, 4]} | passive("cheaper", n=2, place="empty"),
    {"0.companion_expedition": ["Odd"], "0.ready": 1},
    ("Play Odd",),
    {"hand": ["Odd"], "hero_expedition": ["Small"]},
    phase="Afternoon",
)
case(
    "unplayable-on-one-side",
    passive("unplayable", place="start"),
    {"0.companion_expedition": ["Odd"]},
    ("Play Odd",),
    {"hand": ["Odd"], "steps": [0, 1]},
    phase="Afternoon",
)
case(
    "a-card-being-played-has-left-its-reserve",
    passive("cheaper", test={"cards": MY_RESERVE, "at_least": 0, "at_most": 0}),
    {},
    one={"reserve": ["Odd"]},
    phase="Afternoon",
    offered=("Odd from Reserve (0 mana)",),
)
case(
    "bargained",
    {"type": "spell", "spell": [when({"of": "bargained"}, DRAW)]} | passive("bargain"),
    {"0.hand": 1, "0.ready": 3},
    ("Play Odd", "Yes"),
    {"hand": ["Odd"]},
    phase="Afternoon",
)
case(
    "extra-turn",
    {"reactions": [{"on": "hand", "effects": [{"do": "extra_turn"}]}]},
    {},
    ("Play Odd", "Hero"),
    {"hand": ["Odd", "Small"]},
    phase="Afternoon",
    offered=("Play Small",),
)
case(
    "next-time",
    {
        "actions": [
            {
                "costs": [{"do": "exhaust"}, {"do": "pay_x", "n": 2}],
                "effects": [
                    {
                        "do": "next_time",
                        "on": "joins",
                        "what": "turn",
                        "cards": {"place": "mine"},
                        "parts": [BOOST | {"cards": IT, "n": RESULT}],
                    }
                ],
            }
        ]
    },
    {"0.hero_expedition/Small": boosts(2)},
    ("Use Odd", "2", "Play Small", "Hero"),
    {"hand": ["Small"]},
    phase="Afternoon",
)
case(
    "what-was-done-this-turn",
    {
        "reactions": [
            {
                "on": "hand",
                "effects": [
                    BOOST | {"n": {"of": "supports_used"}},
                    BOOST | {"n": {"of": "discarded", "cards": MY_RESERVE}},
                    BOOST | {"n": {"of": "played", "cards": {"pick": "me", "zones": ["hand"]}}},
                    BOOST | {"n": {"of": "exhausts_used"}},
                ],
            }
        ]
    },
    {"0.hero_expedition/Odd": boosts(3)},
    ("Discard Helper", "Play Odd", "Hero"),
    {"hand": ["Odd"], "reserve": ["Helper"]},
    phase="Afternoon",
)

# Triggers
case(
    "uses",
    {
        "actions": [{"costs": [{"do": "exhaust"}], "effects": [{"do": "ready_orbs"}]}],
        "reactions": [
            {"on": "uses_support", "effects": [DRAW]},
            {"on": "uses_exhaust", "effects": [DRAW | {"n": 2}]},
        ],
    },
    {"0.hand": 3},
    ("Discard Helper", "Use Odd"),
    {"reserve": ["Helper"]},
    phase="Afternoon",
)
case(
    "a-feat-works-once-completed",
    {
        "type": "landmark",
        "reactions": [
            {"on": "passes", "effects": [{"do": "complete"}]},
            {"on": "passes", "what": "last", "effects": [{"do": "resupply"}]},
            {"on": "noon", "completed": True, "effects": [DRAW | {"n": 2}]},
            {"on": "dusk", "completed": True, "effects": [DRAW]},
        ],
    },
    {"0.hand": 1, "0.reserve": 0},
    ("Pass", "Pass"),
    {"landmarks": ["Odd"]},
)
case(
    "discarded-by-you",
    {
        "reactions": [
            {"on": "discarded", "what": "by_you", "cards": MY_RESERVE, "effects": [BOOST]},
            {"on": "noon", "effects": [{"do": "sabotage", "who": "opponent"}, {"do": "sabotage"}]},
        ]
    },
    {"0.hero_expedition/Odd": boosts(1)},
    ("Big", "Small"),
    {"reserve": ["Big", "Small"]},
)
ASCEND = {"on": "dusk", "effects": [{"do": "ascend", "place": "yours"}]}
TIED = {"hero_expedition": ["Small"], "companion_expedition": ["Small"]}
case(
    "advancing-together-triggers-once",
    {
        "type": "landmark",
        "reactions": [
            ASCEND,
            {
                "on": "advances",
                "place": "yours",
                "what": "ascension",
                "once": True,
                "effects": [DRAW | {"n": {"of": "expeditions", "being": "by_ascension"}}],
            },
        ],
    },
    {"0.hand": 2, "0.steps": 2},
    one=TIED | {"landmarks": ["Odd"]},
    two=TIED,
    phase="Dusk",
)

# Passive abilities
case(
    "further",
    passive("advance_instead", what="dusk", effects=[{"do": "further"}]),
    {"0.steps": 2},
    phase="Dusk",
)
case(
    "stay",
    passive("advance_instead", effects=[{"do": "stay"}, DRAW]),
    {"0.steps": 0, "0.hand": 1},
    phase="Dusk",
)
case(
    "leave-instead",
    passive("leave_instead", what="reserve", effects=[{"do": "defect"}]),
    {"1.hero_expedition": ["Odd"], "0.reserve": 0},
    phase="Night",
)
case(
    "ascend-again",
    at_noon(*[{"do": "ascend"}] * 2) | passive("ascend_again", place="yours", effects=[DRAW]),
    {"0.hand": 1},
)
case(
    "regain",
    passive("regain", what="fleeting")
    | {
        "reactions": [
            {"on": "noon", "effects": [{"do": "gain", "what": "fleeting"}]},
            {"on": "gains", "what": "fleeting", "effects": [DRAW]},
        ]
    },
    {"0.hand": 1},
    one={"hero_expedition": [{"name": "Odd", "fleeting": True}]},
)
case(
    "also-is",
    passive("also_is", what="spell") | at_noon(DRAW | {"n": {"cards": {"kinds": ["spell"]}}}),
    {"0.hand": 1},
)
case(
    "considered",
    passive("considered", what="behind")
    | at_noon(DRAW | {"n": {"of": "expeditions", "being": "behind"}}),
    {"0.hand": 1},
)
case(
    "uncounted",
    passive("uncounted", cards=MY_RESERVE | {"status": ["exhausted"]}, limit=1)
    | {"type": "landmark"},
    {"0.reserve": 3, "0.discard": ["Small"]},
    ("Small",),
    {
        "landmarks": ["Odd"],
        "reserve": ["Small", "Tower", *[{"name": "Big", "exhausted": True}] * 2],
    },
    phase="Night",
)
case(
    "tough-in-reserve",
    passive("tough", cards=MY_RESERVE) | at_noon({"do": "sabotage", "who": "opponent"}),
    {"1.ready": 2, "0.reserve": 0},
    ("Big",),
    {"reserve": ["Big"]},
)
case(
    "complete-when",
    passive("complete_when", test={"cards": {"zones": ["discard"], "whose": "you"}})
    | {
        "reactions": [
            {"on": "noon", "effects": [{"do": "sabotage"}] * 2},
            {"on": "discarded", "cards": MY_RESERVE, "completed": True, "effects": [DRAW]},
        ]
    },
    {"0.hand": 1},
    ("Big", "Small"),
    {"reserve": ["Big", "Small"]},
)
case(
    "roll-reveals",
    at_noon({"do": "roll"})
    | passive(
        "roll_reveals",
        effects=[
            when(
                {"cards": IT | {"at_least": RESULT, "at_most": RESULT}},
                {"do": "send", "to": "hand", "cards": IT},
            )
        ],
    ),
    {"0.hand": ["Big"]},
    one={"deck": ["Big", "Small"]},
    dice=(3,),
)
case(
    "a-die-bonus-at-a-price",
    at_noon({"do": "roll"}, {"do": "roll"}, DRAW | {"n": RESULT})
    | passive("die_bonus", effects=[{"do": "exhaust"}]),
    {"0.hand": 2},
    ("Yes",),
    dice=(1, 2),
    says=("makes the 1 a 2",),
)
case(
    "no-signature-token",
    at_noon({"do": "create_signature"}),
    {"0.reserve": 0},
    says=("no Hero with a Signature token",),
)
case(
    "signature-token",
    {
        "type": "hero",
        "reactions": [
            {"on": "night", "effects": [{"do": "create", "what": "Brassbug", "to": "reserve"}]},
            {"on": "noon", "effects": [{"do": "create_signature"}, BOOST | {"cards": IT}]},
        ],
    },
    {"0.reserve/Brassbug": boosts(1)},
    one={"hero": ["Odd"]},
)
case(
    "the-heros-counters-can-be-spent",
    {"type": "hero"}
    | at_noon(
        {
            "do": "spend",
            "cards": {"pick": "choose", "zones": ["expedition", "hero"], "whose": "you"},
            "then": [DRAW],
        }
    ),
    {"0.hand": 1, "0.hero/Odd": {"marks": ["1 Kelon"]}},
    one={"hero": [{"name": "Odd", "counters": 2, "counter": "Kelon"}]},
)
case(
    "no-pushes",
    passive("no_pushes", what="water", place="facing")
    | at_noon({"do": "advance", "place": "opponents"}),
    {"1.steps": 1},
    says=("Player 2's Hero Expedition can't move forward",),
)
case(
    "higher-maximum",
    passive("higher_maximum")
    | {"reactions": [{"on": "noon", "support": True, "effects": [BOOST | {"n": 5, "limit": 2}]}]},
    {"1.reserve/Odd": boosts(3)},
    one={"hero_expedition": ["Odd"]},
    two={"reserve": ["Odd"]},
)
case(
    "ahead",
    at_noon(BOOST | {"cards": {"place": "target", "being": "ahead"}}),
    {"1.companion_expedition/Big": boosts(1), "0.hero_expedition/Odd": boosts(0)},
    two={"companion_expedition": ["Big"], "steps": [0, 1]},
)
case(
    "borrow-up-to-two",
    at_noon({"do": "borrow", "what": "reserve", "n": 2, "cards": MY_RESERVE}),
    {"0.hand": 1, "0.hero_expedition/Odd": boosts(0)},
    ("Draw", "Decline"),
    {"reserve": ["Helper"]},
)
