"""Each official ruling is a scenario, or is left out for a reason."""

import pytest
from msgspec.structs import replace

from games import registry
from games.engine.scenarios import every_scenario, mismatches, play_scenario
from tests.games.altered.whole_catalogue.ledger import LEDGER, digest
from tests.games.altered.whole_catalogue.printed import finder, newest, printings

SCENARIOS = every_scenario("altered")
RETOLD = {each for digests in LEDGER.scenarios.values() for each in digests}
LEFT_OUT = {each for group in LEDGER.left_out for each in group.rulings}


def test_each_ruling_is_accounted_for(shared):
    cards = {
        digest(ruling): each.card.code for each in printings(shared) for ruling in each.rulings
    }
    listed = RETOLD | LEFT_OUT
    assert {key: code for key, code in cards.items() if key not in listed} == {}
    assert listed <= cards.keys()


def test_the_ledger_names_real_scenarios_and_leaves_out_none_that_it_retells():
    assert LEDGER.unmet.keys() <= LEDGER.scenarios.keys() <= SCENARIOS.keys()
    assert not RETOLD & LEFT_OUT


def own_cards(key):
    return SCENARIOS[key].position.get("cards", ())


@pytest.mark.parametrize(
    "key", [key for key in LEDGER.scenarios if own_cards(key) and not SCENARIOS[key].imported]
)
def test_a_ruling_shown_with_our_own_definitions_holds_for_the_printed_cards(shared, key):
    scenario, names = SCENARIOS[key], {card["name"] for card in own_cards(key)}
    printed = {
        each.card.name: each.card.code
        for each in newest(shared).values()
        if each.card.name in names and each.card.rarity == "common"
    }
    made_up = [card for card in own_cards(key) if card["name"] not in printed]
    position = scenario.position | {"cards": made_up}
    scenario = replace(scenario, position=position, imported=tuple(printed.values()))
    playback = play_scenario(registry.engine("altered"), scenario, finder(shared))
    assert list(mismatches(scenario.expect, playback)) == []
