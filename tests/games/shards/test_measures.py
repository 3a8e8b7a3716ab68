"""What a deck's page expects of a hand."""

import pytest

from games import registry
from games.cards import DeckList
from games.shards.definitions import UNLIMITED, of_type
from games.shards.measures import sure_gain
from tests.games.shards.table import Table

PLUGIN = registry.plugin("shards")
FACTS = {card.name: card for card in PLUGIN.cards()}
# It looks at the opponents, whom a deck's page doesn't know.
NOT_SURE = {"Cloud Oracles"}


def measures(names, mastery):
    deck = DeckList("Mine", tuple((FACTS[name], 1) for name in names), "in-game")
    return {measure.name: measure.value for measure in PLUGIN.measures(deck, mastery)}


@pytest.mark.parametrize("mastery", [0, 9, 19, 30])
def test_a_card_counts_for_what_the_engine_gives_when_it_is_played_alone(mastery):
    cards = of_type("starter", "ally", "mercenary", "champion", "relic")
    for card in (card for card in cards if card.name not in NOT_SURE):
        side = {"mastery": mastery, "health": 1, "hand": [card.name], "deck": [], "master": "Rez"}
        table = Table(side, {"deck": []})
        for action in ("Play", "Exhaust"):
            if table.offered(f"{action} {card.name}"):
                table.take(f"{action} {card.name}")
            while table.run.open_choices[0].kind != "action":
                table.take(table.offers[-1].label)
        player = table.players[0]
        given = (player.gems, player.power, player.mastery - mastery)
        expected = [
            min(sure_gain(card, v, mastery), UNLIMITED) for v in ("gems", "power", "mastery")
        ]
        assert list(given) == expected, card.name


def test_mastery_per_hand_stops_at_thirty():
    hand = ["The Grand Architect", "Shard Abstractor"]
    assert measures(hand, 20)["Mastery per hand"] == "7.0"
    assert measures(hand, 27)["Mastery per hand"] == "3.0"
    assert "Mastery per hand" not in measures(hand, 30)
