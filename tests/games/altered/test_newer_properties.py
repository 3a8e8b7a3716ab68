"""What holds throughout games of made-up cards with the newer mechanics, and decks that run out."""

import random

import pytest

from games import registry
from games.engine.run import Run
from tests.games.altered.invariants import check_state, owned_cards
from tests.games.altered.test_properties import other_cards_and_regions
from tests.games.playing import known_to, stored
from tests.games.secrets import with_other_secrets

ENGINE = registry.engine("altered")
RULES = registry.rulebook("altered").rules
BODY = {"costs": [2, 1], "statistics": [1, 2, 1]}
TARGET = {"pick": "target"}
OWN = {"pick": "choose", "whose": "you"}
BOOST = {"do": "gain", "what": "boost"}


def on(trigger, *effects, **more):
    return {"on": trigger, "effects": effects, **more}


def spell(name, *effects):
    return {"name": name, "type": "spell", "costs": [1, 1], "spell": effects}


HERO = {
    "name": "Surveyor",
    "type": "hero",
    "reactions": [on("noon", {"do": "mark", "what": "own", "may": True})],
}
SIGNATURE = {"name": "Pet", "type": "token", "costs": [0, 1], "statistics": [2, 2, 2]}
DECK = [
    {"name": "Old God", **BODY, "passives": [{"rule": "temple"}], "reactions": [on("noon", BOOST)]},
    {"name": "Runner", **BODY, "passives": [{"rule": "scout"}], "reactions": [on("join", BOOST)]},
    {"name": "Sapling", **BODY, "passives": [{"rule": "gigantic", "test": {"of": "boosts"}}]},
    {
        "name": "Gate",
        "type": "gear",
        "costs": [1, 1],
        "reactions": [on("joins", BOOST | {"cards": {"pick": "it"}}, cards={"place": "mine"})],
    },
    {
        "name": "Last Wall",
        "type": "landmark",
        "subtypes": ["Feat"],
        "costs": [1, 1],
        "reactions": [on("passes", {"do": "complete"})],
        "passives": [{"rule": "landmark_limit", "what": "set", "n": 4, "completed": True}],
    },
    spell("Toll", {"do": "sacrifice", "who": "each", "cards": OWN, "then": [{"do": "draw"}]}),
    spell("Seize", {"do": "take", "cards": TARGET | {"whose": "opponent"}}),
    spell("Survey", {"do": "mark"}, {"do": "move_marker", "what": "water"}),
    spell(
        "Banish",
        {
            "do": "choose",
            "n": 2,
            "parts": [{"do": "send", "to": to, "cards": TARGET} for to in ("hand", "deck", "mana")]
            + [{"do": "sabotage"}],
        },
    ),
]


def begin(seed):
    dice = random.Random(seed)
    names = [card["name"] for card in DECK] * 2
    sides = {
        side: {"hero": ["Surveyor"], "reserve": ["Pet"], "deck": dice.sample(names, 12), "mana": 4}
        for side in ("one", "two")
    }
    markers = [{"terrain": "water", "seat": 0}, {"terrain": "forest", "seat": 1}]
    position = {"phase": "Morning", "cards": [HERO, SIGNATURE, *DECK], "markers": markers, **sides}
    setup = ENGINE.mode().setup(seed, options={"last_day": 10})
    state, cards = ENGINE.arrange(setup, position)
    return Run.at(ENGINE, cards, setup.names, state)


def check_choice(run, viewer):
    question = run.question(run.open_choices[0])
    assert len({offer.id for offer in question.options}) == len(question.options)
    restored = Run(ENGINE, run.cards, run.names, stored(run.position))
    assert restored.state == run.state
    twin = with_other_secrets(run.state, viewer, other_cards_and_regions)
    seen = known_to(viewer, ENGINE, run.state, run.cards)
    assert known_to(viewer, ENGINE, twin, run.cards) == seen
    return question.rule


def rules_cited(seed):
    """Plays a game, checking it after every step and at every choice."""
    run, cited = begin(seed), set()
    dealt = owned_cards(run.state, run.cards)
    while run.result is None:
        if choices := run.open_choices:
            cited.add(check_choice(run, seed % 2))
            player = "bot" if seed % 3 == 0 else "random"
            run.answer(choices[0].seat, run.decide(choices[0], player, seed))
        else:
            cited.add(run.step().rule)
        check_state(run.state, run.cards, dealt)
    return cited


@pytest.mark.slow
def test_games_with_the_newer_mechanics_are_sound_storable_and_keep_their_secrets():
    cited = set().union(*map(rules_cited, range(6)))
    assert cited <= RULES.keys()
    assert cited >= {
        "adventure.terrain-markers",
        "card.feat",
        "card.signature",
        "keyword.take-control",
        "keyword.temple",
        "zone.empty-deck",
    }
