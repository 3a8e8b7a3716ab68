"""Every bundled card does what its text says."""

import tomllib
from pathlib import Path
from typing import get_args

import pytest

from games import registry
from games.engine.scenarios import Expected, Scenario, mismatches, play_scenario
from games.troopers.definitions import Verb, definitions
from games.troopers.facts import bundled_facts
from games.troopers.missions import mission_book

ENGINE = registry.engine("troopers")
BY_NAME = {card.name: card for card in bundled_facts().values()}
CASES = tomllib.loads(Path(__file__).with_name("card_effects.toml").read_text(encoding="utf-8"))
TABLE = {
    "tokens": 9,
    "stealth_tokens": 3,
    "deck": ["Time Token +1", "Time Token +2"],
    "troopers": [{"card": "Bull", "damage": 3}, {"card": "Akira", "damage": 1, "exhausted": True}],
    "deploy": [{"card": "Doc", "damage": 1}, "Kellie"],
    "locals": ["Medjay Guard"],
    "local_discard": ["Sandstorm", "Scorpion", "Cutpurse"],
    "timeline": ["Time Slip", "Time Slip", "Time Slip"],
}


@pytest.mark.parametrize("name", [n for n, card in BY_NAME.items() if card.type != "mission"])
def test_a_card_has_its_effect(name):
    case = CASES[name]
    position = TABLE | case.get("position", {})
    scenario = Scenario(
        id=name,
        title=name,
        rules=(),
        expect=Expected(board=case["board"]),
        position=position,
        dice=(1,) if position.get("stage") == "timeline" else (3,),
        choices=tuple(case.get("choices", ())),
        until=case.get("until", ""),
    )
    playback = play_scenario(ENGINE, scenario)
    assert list(mismatches(scenario.expect, playback)) == []
    assert {frame.rule for frame in playback.frames} <= registry.rulebook("troopers").rules.keys()


def test_every_verb_is_on_a_card_or_in_a_mission():
    slots = [(c.played, c.action, c.turn, c.end_of_round) for c in definitions().values()]
    slots += [(m.rules.local_phase, m.rules.end_of_round) for m in mission_book().missions]
    assert {effect.do for each in slots for slot in each for effect in slot} == set(get_args(Verb))


@pytest.mark.parametrize(
    ("name", "kind", "values"),
    [
        ("Bull", "Infantry", {"attack": 3, "defence": 3}),
        ("Kellie", "Comms", {"defence": 2}),
        ("Akira", "Leader", {"stealth": 3}),
        ("Doc", "Medic", {"cost": 2}),
        ("Axe", "Infantry", {}),
        ("Stun Charge", "attachment", {"cost": 2}),
        ("Medjay Guard", "local", {"attack": 3, "defence": 2}),
    ],
)
def test_the_rulebooks_values_are_kept_and_all_others_are_stand_ins(name, kind, values):
    card = BY_NAME[name]
    printed = card.stats | ({} if card.cost is None else {"cost": card.cost})
    assert kind in (card.type, *card.subtypes)
    assert {key: n for key, n in printed.items() if key not in card.stand_ins} == values


def test_every_bundled_card_is_labelled_and_runs_as_printed():
    assert len(BY_NAME) >= 30
    assert all(card.note and not ENGINE.caveats(card) for card in BY_NAME.values())


@pytest.mark.parametrize("name", ["Second Wind", "Flashbang", "Freeze Frame", "Short Jump"])
def test_an_event_with_nothing_to_affect_cannot_be_played(name):
    expect = Expected(offered=(f"Discard {name}",), not_offered=(f"Play {name}",))
    position = {"tokens": 9, "hand": [name], "deploy": ["Bull"]}
    playback = play_scenario(ENGINE, Scenario(name, name, (), expect, position=position))
    assert list(mismatches(expect, playback)) == []
