"""A match that began under the first version of the rules keeps its ways."""

import pytest
from msgspec.structs import replace

from games import registry
from games.engine.scenarios import Expected, mismatches, play_scenario, scenarios

ENGINE = registry.engine("altered")

# By scenario: the choices that the first version asks for, and what came of them.
OLD_WAYS = {
    "empty-deck": ((), Expected({"0.hand": 2, "0.discard": 0})),
    "empty-deck-afternoon": (("Rummage",), Expected({"0.hand": 2, "0.discard": 0})),
    "empty-deck-after-expand": (("Add no", "Add no"), Expected({"0.deck": 0}, offered=("Pass",))),
    "both-choose-first": (("Toll", "Kappa"), Expected({"0.hero_expedition": ["Inari"]})),
    "both-go-together": (("Toll",), Expected({"0.hand": 0})),
    "copies-in-any-order": (
        ("Yes",),
        Expected({"0.hero_expedition/Pilgrim": {"marks": ["1 boost"]}}),
    ),
    "augment-either-kind": (
        ("Tune Up",),
        Expected({"0.hero_expedition/Inari": {"marks": ["1 boost", "2 Kelon"]}}),
    ),
    "spend-either-kind": (
        ("Cash In",),
        Expected({"0.hero_expedition/Inari": {"marks": ["1 Kelon"]}}),
    ),
    "becoming-gigantic": ((), Expected({"0.hand": 0})),
    "modes-first": (("Crossroads", "Draw"), Expected({"0.hand": 1})),
    "modes-repeated": (("Crossroads", "Draw"), Expected({"0.hand": 1})),
    "several-cards-named-first": (
        ("Rally", "Trinket"),
        Expected({"0.landmarks": ["Trinket"]}, offered=("Bauble",)),
    ),
    "scout-silenced": (("Scout Runner", "Hero"), Expected({"0.reserve": ["Runner"]})),
    "spell-keeps-counters": (("Refrain",), Expected({"0.reserve/Refrain": {"marks": []}})),
    "reaction-there-first": (("Play Greeter", "Hero"), Expected({"0.hand": 2})),
    "due-to-a-tied-terrain": ((), Expected({"0.hand": 0, "0.steps": 1})),
    "this-turn-is-the-opponents": (("Trooper", "Hero"), Expected(offered=("Trooper (0 mana)",))),
    "after-rest-stayed": ((), Expected({"0.hero_expedition/Dreamer": {"marks": []}})),
}


def begin_under(version, monkeypatch):
    arrange = type(ENGINE).arrange

    def arranged(engine, setup, position):
        state, cards = arrange(engine, setup, position)
        state.rules_version = version
        return state, cards

    monkeypatch.setattr(type(ENGINE), "arrange", arranged)


@pytest.mark.parametrize("name", OLD_WAYS)
def test_a_match_of_the_first_version_keeps_the_old_way(name, monkeypatch):
    begin_under(1, monkeypatch)
    choices, expect = OLD_WAYS[name]
    scenario = replace(scenarios("altered")[name], choices=choices)
    assert list(mismatches(expect, play_scenario(ENGINE, scenario))) == []


@pytest.mark.parametrize(("version", "boosts"), [(1, 1100), (2, 1000)])
def test_cards_of_one_name_share_1000_triggers_of_a_reaction(version, boosts, monkeypatch):
    begin_under(version, monkeypatch)
    boost = [{"do": "gain", "what": "boost"}]
    reactions = [{"on": "noon", "effects": boost}, {"on": "gains", "effects": boost}]
    card = {"name": "Echo", "costs": [1, 1], "statistics": [1, 1, 1], "reactions": reactions}
    position = {"phase": "Noon", "cards": [card], "one": {"hero_expedition": ["Echo"] * 11}}
    state, cards = ENGINE.arrange(ENGINE.mode().setup(1), position)
    flow = ENGINE.flow(state, cards)
    event = next(flow)
    while state.phase == "Noon":
        event = flow.send(event.options[0] if hasattr(event, "options") else None)
    assert sum(card.boosts for card in state.players[0].expedition) == 11 + boosts
