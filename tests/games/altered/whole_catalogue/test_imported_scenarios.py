"""The scenarios that name cards of the publisher's catalogue."""

import pytest

from games import registry
from games.engine.scenarios import Expected, every_scenario, mismatches, play_scenario
from tests.games.altered.whole_catalogue.ledger import case
from tests.games.altered.whole_catalogue.printed import finder

ENGINE = registry.engine("altered")
IMPORTING = {key: each for key, each in every_scenario("altered").items() if each.imported}


@pytest.mark.parametrize("key", [case(key) for key in IMPORTING])
def test_scenario(shared, key):
    scenario = IMPORTING[key]
    assert [
        each for code in scenario.imported for each in ENGINE.caveats(finder(shared)(code))
    ] == []
    playback = play_scenario(ENGINE, scenario, finder(shared))
    assert scenario.expect != Expected(), "it expects nothing"
    assert list(mismatches(scenario.expect, playback)) == []
    cited = {*scenario.rules, *(frame.rule for frame in playback.frames)}
    assert cited <= registry.rulebook("altered").rules.keys()
