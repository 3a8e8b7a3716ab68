"""The practice bosses, and corners of the co-operative rules."""

import pytest

from games.shards.definitions import of_type
from tests.games.shards.table import END, Table


def battle(*seats, boss="rust-regent", **position):
    return Table(*seats, mode="boss", options={"boss": boss}, **position)


@pytest.mark.parametrize("card", of_type("attack", "shadow"), ids=lambda card: card.code)
def test_every_fate_card_does_the_team_some_harm(card):
    side = {"mastery": 3, "champions": ["Li Hin"], "hand": ["Crystal"]}
    table = battle(side, side, phase="Boss", fate=[card.name] * 2, foe={"health": 9})
    table.take(END, END)
    frames = [frame for frame in table.frames if frame.round == 2]
    counters = {(c.key, c.seat): c.value for c in frames[-1].board.counters}
    hand = next(zone.size for zone in frames[-1].board.zones if zone.key == "hand")
    assert counters["health", 0] < 50 or counters["boss-mastery", None] > 1 or hand < 5


@pytest.mark.parametrize(("mastery", "damage"), [(8, 5), (9, 8), (19, 12)])
def test_a_fate_cards_thresholds_follow_the_bosss_mastery(mastery, damage):
    table = battle({"mastery": 30}, phase="Boss", fate=["Piston Blow"], foe={"mastery": mastery})
    assert table.players[0].health == 50 - damage


@pytest.mark.parametrize(("shadows", "dealt"), [([], 7), (["Bolt Picker"], 5)])
def test_the_rust_regent_hides_behind_its_shadow_champions(shadows, dealt):
    table = battle({"power": 7}, {"shadows": shadows}, foe={"health": 20}, fate=[])
    assert table.take(END, END).state.foe.health == 20 - dealt


def test_the_hollow_choir_heals_from_ten_mastery():
    table = battle(boss="hollow-choir", phase="Boss", fate=[], foe={"health": 20, "mastery": 9})
    assert table.state.foe.health == 23


def test_the_last_hour_strikes_everyone_at_thirty_mastery():
    table = battle(boss="last-hour", phase="Boss", fate=[], foe={"mastery": 29})
    assert [player.health for player in table.players[:2]] == [35, 35]


def test_a_shield_is_fresh_again_in_the_next_boss_turn():
    side = {"shadows": ["Ash Wasp", "Ash Wasp"], "champions": ["Praetorian-02"]}
    table = battle(side, phase="Boss", fate=[])
    assert table.players[0].health == 48
    assert table.take(END, END).players[0].health == 46


def test_a_guard_stops_attacks_of_the_boss_and_of_weak_shadow_champions():
    side = {"shadows": ["Furnace Warden"], "champions": ["Zetta", "Evokatus"]}
    table = battle(side, phase="Boss", fate=["Piston Blow"])
    assert (table.players[0].health, len(table.players[0].champions)) == (50, 2)


def test_a_destroy_effect_defeats_shadow_champions():
    table = battle({"mastery": 15, "hand": ["Ghostwillow Avenger"]}, {"shadows": ["Ash Wasp"] * 2})
    assert table.take("Play").players[1].mastery == 4


def test_an_extra_turn_is_taken_alone_before_the_boss_turn():
    table = battle({}, {"mastery": 20, "hand": ["Slipstream Shard"]}, fate=[])
    table.take(END, "Play Slipstream", END, END)
    turns = [(f.phase, f.seat) for f in table.frames if " begins " in f.text]
    assert turns == [("Play", 1), ("Play", 1), ("Boss", None), ("Play", 0)]


def test_a_knock_out_in_the_players_own_turn_makes_it_the_last():
    table = battle({"health": 4, "destinies": ["Bound for Life"]}).take("Exhaust", END)
    assert "last stand" in table.run.result.reason


def test_a_knock_out_by_an_ingeminex_leaves_the_survivors_one_more_turn():
    def knocked_out():
        side = {"gems": 1, "deck": ["Blaster"] * 10}
        table = battle(side, {"health": 5}, center=["Brutality", "Dash"], foe={"health": 5})
        return table.take("Recruit Kiln", END, END)

    assert knocked_out().take("Play all", END).run.result.winners == (0, 1)
    assert "last stand" in knocked_out().take(END).run.result.reason


def test_a_teammates_kill_spares_the_power_that_the_heart_of_nothing_counts():
    heart = {"mastery": 20, "hand": ["The Heart of Nothing"], "deck": ["Crystal"] * 9}
    table = battle(heart, {"power": 10, "shadows": ["Ash Wasp"]}, fate=[])
    assert len(table.take("Play", END, "Destroy", END).players[0].hand) == 8
