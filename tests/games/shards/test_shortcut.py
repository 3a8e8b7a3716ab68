"""Playing a whole hand with one tap."""

from itertools import permutations

import pytest

from games.shards.definitions import UNLIMITED
from tests.games.shards.table import Table

SHARD, ARCHITECT, ABSTRACTOR = "Infinity Shard", "The Grand Architect", "Shard Abstractor"


def play_all(mastery, hand):
    table = Table({"mastery": mastery, "health": 20, "hand": list(hand), "deck": []})
    return table.take("Play all")


@pytest.mark.parametrize(
    ("mastery", "hand", "power", "health"),
    [
        (15, ["Terminal Crescents", ARCHITECT], 21, 20),
        (7, ["Fungal Hermit", ABSTRACTOR], 0, 25),
        (0, ["Carnivorous Vine", "Spore Cleric", "Spore Cleric"], 7, 35),
        (15, [ARCHITECT, "Entropic Talons", "Fungal Hermit"], 15, 35),
        (26, [ABSTRACTOR, "Ojas", SHARD], UNLIMITED, 20),
        (9, ["Umbral Scourge", "Aetherbreaker", "Blaster", SHARD], 12, 20),
    ],
)
def test_each_card_helps_the_later_ones_however_the_hand_was_drawn(mastery, hand, power, health):
    for drawn in permutations(hand):
        table = play_all(mastery, drawn)
        if table.offered("Banish nothing"):
            table.take("Banish nothing")
        assert (table.players[0].power, table.players[0].health) == (power, health)


def test_the_shard_waits_for_a_card_that_repeats_another():
    table = play_all(16, ["Ojas", "Crystal", SHARD, ABSTRACTOR]).take("Repeat Shard Abstractor")
    assert table.players[0].power == 5


def test_the_shard_is_held_back_within_reach_of_thirty_mastery():
    table = play_all(29, [SHARD, "Crystal"])
    assert "holds back Infinity Shard, being only 1 Mastery short" in table.frames[-1].text
    assert table.take("Focus", "Play Infinity").players[0].power == UNLIMITED


@pytest.mark.parametrize(("mastery", "left"), [(24, 0), (25, 1), (30, 0)])
def test_the_shard_is_played_otherwise(mastery, left):
    assert len(play_all(mastery, ["Crystal", SHARD, "Crystal"]).players[0].hand) == left
