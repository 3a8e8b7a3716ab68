"""What a Reaction sees of a card that is played or moved."""

import pytest

from games import registry
from games.engine.scenarios import Expected, Scenario, play_scenario

ENGINE = registry.engine("altered")
BOOST = [{"do": "gain", "what": "boost", "cards": {"pick": "me"}}]
ANY_OF_YOURS = {"pick": "all", "whose": "you"}
REVEAL = [{"do": "reveal"}, {"do": "send", "to": "reserve", "cards": {"pick": "it"}}]


def triggers(reaction, spell, passives=(), choices=()):
    """How often a Character's Reaction triggers when its player plays a Spell from hand."""
    watcher = {"name": "Watcher", "costs": [1, 1], "statistics": [1, 1, 1]}
    watcher |= {"reactions": [reaction | {"effects": BOOST}], "passives": passives}
    position = {
        "cards": [watcher, {"name": "Trick", "type": "spell", "costs": [1, 4], **spell}],
        "one": {"hero_expedition": ["Watcher"], "hand": ["Trick", "Inari"], "deck": ["Kappa"] * 3},
        "two": {"hand": ["Inari"]},
    }
    scenario = Scenario("test", "", (), Expected(), position=position, choices=("Trick", *choices))
    frames = play_scenario(ENGINE, scenario).frames
    return sum("Watcher" in frame.text and "1 boost" in frame.text for frame in frames)


@pytest.mark.parametrize(("passives", "times"), [([{"rule": "fleeting"}], 1), ([], 0)])
def test_a_fleeting_spell_has_its_reserve_cost_as_base_cost_even_from_hand(passives, times):
    costly = {"on": "plays", "cards": ANY_OF_YOURS | {"measure": "base_cost", "at_least": 4}}
    assert triggers(costly, {"spell": [{"do": "draw"}], "passives": passives}) == times


@pytest.mark.parametrize(
    ("effects", "passives", "times"),
    [
        pytest.param([{"do": "resupply"}], [], 1, id="resupplied"),
        pytest.param([{"do": "resupply"}], [{"rule": "resupply_two"}], 1, id="kept-of-two"),
        pytest.param(REVEAL, [], 1, id="revealed"),
        pytest.param([{"do": "draw"}], [], 0, id="only-the-spell-itself"),
    ],
)
def test_a_card_turned_up_goes_to_reserve_from_the_deck(effects, passives, times):
    from_deck = {"on": "reserved", "what": "deck", "cards": ANY_OF_YOURS}
    choices = ["Kappa"] if passives else []
    assert triggers(from_deck, {"spell": effects}, passives, choices) == times
