"""Each card, with the result that its facts call for."""

import pytest

from games.shards.definitions import UNLIMITED, bundled, of_type
from games.shards.engine import resolve
from games.shards.engine.resolve import VERBS
from tests.games.shards.table import END, Table

CRUSHER, KILN, CLERIC, ASSASSIN = "Optio Crusher", "Kiln Drone", "Spore Cleric", "Nil Assassin"
SEER = "Command Seer"
INSPIRED = {"champions": ["Li Hin"]}
UNIFIED = {"played": [CLERIC]}
ECHOING = {"discard": [ASSASSIN, "Pall Shades", "Crystal"]}
DOMINANT = {"played": [KILN, CLERIC, ASSASSIN]}


def at(mastery, **side):
    return {"mastery": mastery, **side}


def played(*names):
    return {"played": list(names)}


# A card, its player's side (on 30 Health unless it says), and all that using the card changes.
GAINS = [
    ("Crystal", {}, {"gems": 1}),
    ("Blaster", {}, {"power": 1}),
    ("Shard Reactor", at(4), {"gems": 2}),
    ("Shard Reactor", at(5), {"gems": 3}),
    ("Shard Reactor", at(15), {"gems": 4}),
    ("Infinity Shard", at(9), {"power": 2}),
    ("Infinity Shard", at(10), {"power": 3}),
    ("Infinity Shard", at(29), {"power": 5}),
    ("Infinity Shard", at(30), {"power": UNLIMITED}),
    ("Drakonarius", {}, {"power": 6}),
    ("Evokatus", {"champions": [CRUSHER, "Li Hin"]}, {"hand": 1, "power": 2}),
    ("General Decurion", at(19, **played(KILN)), {"gems": 3}),
    ("General Decurion", at(20, **played(KILN, ASSASSIN)), {"gems": 7}),
    (KILN, {}, {"gems": 2}),
    (KILN, INSPIRED, {"gems": 4}),
    ("Korvus Legionnaire", {"discard": [CRUSHER, KILN]}, {"power": 2, "hand": 1}),
    ("Mining Drones", {}, {"gems": 1, "hand": 1}),
    ("Numeri Drones", {}, {"gems": 1}),
    (CRUSHER, at(9), {"power": 3}),
    (CRUSHER, at(10), {"power": 5}),
    ("Primus Pilus", {"champions": [CRUSHER, "Li Hin"]}, {}),
    ("Primus Pilus", {"champions": [CRUSHER, CRUSHER]}, {"hand": 2}),
    ("Reactor Drone", {}, {"gems": 3}),
    ("Venator of the Wastes", {}, {"power": 4}),
    ("Cache Warden", at(8), {"mastery": 1}),
    ("Cache Warden", at(9), {"mastery": 1, "hand": 1}),
    (SEER, {}, {"gems": 2}),
    ("Cryptofist Monk", {}, {"hand": 1}),
    ("Data Heretic", {}, {"hand": 2}),
    ("Giga", {}, {"hand": 1}),
    ("Giga", DOMINANT, {"hand": 1, "mastery": 3}),
    ("Omnius", played(KILN, CLERIC), {"hand": 2}),
    ("Omnius", DOMINANT, {"hand": 2, "mastery": 5}),
    ("Order Initiate", DOMINANT, {"gems": 2, "mastery": 2}),
    ("Shard Abstractor", {}, {"mastery": 2}),
    ("Systema A.I.", at(18), {"mastery": 1}),
    ("Systema A.I.", at(19), {"mastery": 1, "hand": 2}),
    ("The Grand Architect", {}, {"mastery": 5}),
    ("Additri", played(CLERIC, CLERIC, KILN), {"power": 6}),
    ("Fungal Hermit", at(9), {"mastery": 1, "health": 5}),
    ("Furrowing Elemental", {"health": 45}, {"health": 4, "hand": 1}),
    ("Furrowing Elemental", {"health": 46}, {"health": 4, "hand": 1, "power": 6}),
    ("Le'shai Knight", {}, {"power": 3}),
    ("Le'shai Knight", played("Le'shai Knight"), {"power": 6}),
    ("Ojas", played(ASSASSIN, "Ojas"), {"power": 5}),
    ("Ojas", at(20, **played("Crystal")), {"gems": 2}),
    ("Root of the Forest", UNIFIED, {"health": 10, "power": 10}),
    ("Shardwood Guardian", UNIFIED, {"power": 2, "hand": 1, "health": 6}),
    (CLERIC, {}, {"health": 4}),
    ("Thorn Zealot", {}, {"hand": 1}),
    ("Undergrowth Aspirant", UNIFIED, {"health": 3, "power": 5}),
    ("Aetherbreaker", at(10), {"power": 8}),
    ("Fao Cu'tul", at(19, power=3), {"power": 2}),
    ("Fao Cu'tul", at(20, power=3), {"power": 7}),
    ("Li Hin", {}, {"power": 1}),
    (ASSASSIN, {}, {"power": 5}),
    ("Scion of Nothingness", ECHOING, {"power": 7}),
    ("Shadebound Sentry", ECHOING, {"power": 3, "hand": 1}),
    ("Shadow Apostle", {}, {"power": 2}),
    ("Umbral Scourge", {}, {"mastery": 1}),
    ("Wraethe Skirmisher", ECHOING, {"power": 6}),
    ("Zen Chi Set", {"discard": ["Li Hin", KILN]}, {"power": 3, "hand": 1}),
    ("Axia", {}, {"power": 7}),
    ("Ferrata Guard", {"champions": [CRUSHER]}, {"gems": 2}),
    ("Limiter Drones", {}, {"hand": 1}),
    ("Cloud Oracles", at(0), {"hand": 1}),
    ("Cloud Oracles", at(1), {"hand": 1, "gems": 2}),
    ("Mainframe Abbot", {}, {"hand": 1}),
    ("Mainframe Abbot", {"master": "Tetra"}, {"hand": 1, "mastery": 1}),
    ("Raidian", {}, {"hand": 1}),
    ("Arach Devotees", UNIFIED, {"hand": 1, "health": 3}),
    ("Hounds of Volos", {}, {"health": 5}),
    ("Taur", played(CLERIC, ASSASSIN), {"health": 4}),
    ("Pall Shades", ECHOING, {"power": 3, "hand": 1}),
    ("Ru Bo Vai", {}, {"power": 4}),
    ("The Lost", {}, {"power": 6}),
    ("Praetorian-01", at(19), {"power": 8}),
    ("Praetorian-01", at(20), {"power": 12}),
    ("Datic Robes", at(20), {"hand": 2}),
    ("Terminal Crescents", at(12), {"mastery": 1, "power": 7}),
    ("Terminal Crescents", at(19), {"mastery": 1, "power": 20}),
    ("Entropic Talons", at(20, health=48), {"hand": 2, "health": 2, "power": 10}),
    ("Panconscious Crown", at(18), {"mastery": 2, "health": 2}),
    ("Panconscious Crown", at(18, **UNIFIED), {"mastery": 2, "health": 20}),
    ("The Heart of Nothing", at(20), {"power": 10}),
    ("The World Piercer", at(17, discard=[CLERIC, CLERIC]), {"mastery": 2, "hand": 1}),
    ("The World Piercer", at(18, discard=[CLERIC, ASSASSIN, KILN]), {"mastery": 2, "hand": 2}),
    ("Swyft", {}, {"gems": 2, "power": 2}),
    ("Slipstream Shard", {}, {"mastery": 1, "hand": 1}),
    ("Warpquartz", {}, {"gems": 3, "power": 3}),
    ("Torian Commandos", {}, {"gems": 2, "power": 2}),
    ("Anomaly Cleric", {}, {"gems": 3, "mastery": 1}),
    ("Duplication Fabricator", {}, {"mastery": 1, "gems": 1}),
    ("Shard Seer", {}, {"hand": 1}),
    ("Shard Seer", {"deck": ["Infinity Shard"]}, {"hand": 1, "mastery": 2}),
    ("Carnivorous Vine", played(CLERIC, CLERIC), {"health": 7, "power": 7}),
    ("Orm Madu", {"health": 42}, {"health": 7}),
    ("Orm Madu", {"health": 43}, {"health": 7, "mastery": 1}),
    ("The Rotten", {}, {"power": 5, "mastery": 1}),
    ("Cinder Scars", {}, {"hand": 1}),
    ("Cinder Scars", played("Cinder Scars"), {"hand": 1, "power": 3}),
    ("Oblivion Gatekeeper", {"deck": [SEER]}, {"hand": 1, "health": -4}),
    ("The Dispossessed", {}, {"power": 3}),
    ("Absorption Grid", played(SEER, "Dash", KILN), {"power": 4}),
    ("Advanced Medicine", played(SEER, CLERIC), {"health": 4}),
    ("Advanced Weapons", played(KILN, "Reactor Drone"), {"power": 3}),
    ("Biotech Enhancements", played(KILN, ASSASSIN), {}),
    ("Biotech Enhancements", played(KILN, CLERIC), {"hand": 1}),
    ("Bound for Life", {}, {"health": -4}),
    ("Datic Secrets", played(SEER, SEER), {"gems": 2}),
    ("Nature Dominance", played(CLERIC, CLERIC, KILN), {"health": 2, "power": 2}),
    ("Paradigm Shift", played(SEER, ASSASSIN), {"mastery": 1}),
    ("Power Struggle", {}, {}),
    ("Soul Syphon", played(KILN, CLERIC, "Crystal"), {}),
    ("Soul Syphon", DOMINANT, {"health": 5}),
    ("Strategic Mastermind", {"health": 39}, {}),
    ("Strategic Mastermind", {"health": 40}, {"hand": 1}),
    ("Synthesis", at(14), {}),
    ("Synthesis", at(15), {"hand": 1}),
    ("The Agony of Choice", DOMINANT, {"power": 4}),
    ("The Last City", played(CLERIC, ASSASSIN), {"gems": 2}),
    ("The Price of Power", ECHOING, {"power": 2}),
    ("True Leader", played("Crystal", "Crystal", "Crystal", KILN), {}),
    ("True Leader", played(KILN, KILN, KILN), {"mastery": 2}),
    ("Unconditional Conscription", played(KILN, "Crystal", SEER), {}),
    ("Unconditional Conscription", played(KILN, CLERIC), {"power": 4}),
    ("War Bound", {"champions": [CRUSHER, CRUSHER]}, {"power": 4}),
    ("Whatever it Takes", {"gems": 5}, {}),
    ("Whatever it Takes", {"gems": 6}, {"gems": -6, "power": 9}),
]


def trackers(player):
    numbers = {key: getattr(player, key) for key in ("gems", "power", "mastery", "health")}
    return numbers | {"hand": len(player.hand)}


@pytest.mark.parametrize(("name", "side", "changes"), GAINS, ids=[case[0] for case in GAINS])
def test_a_card_gives_exactly_what_it_says(name, side, changes):
    is_destiny = name in {card.name for card in of_type("destiny")}
    table = Table({"health": 30, "destinies" if is_destiny else "hand": [name], **side})
    before = trackers(table.players[0]) | {"hand": 0}
    if not is_destiny:
        table.take(f"Play {name}")
    if table.offered(f"Exhaust {name}"):
        table.take(f"Exhaust {name}")
    after = trackers(table.players[0])
    assert {key: after[key] - before[key] for key in after if after[key] != before[key]} == changes


EFFECTS = [
    pytest.param(card, effect, id=f"{card.code}-{effect.do}")
    for card in of_type("starter", "ally", "mercenary", "champion", "relic", "destiny")
    for effect in card.play + card.exhaust
    if not card.income
]


@pytest.mark.parametrize(("card", "effect"), EFFECTS)
def test_every_effect_of_every_card_runs_and_tells_of_it(card, effect, monkeypatch):
    told, function = [], VERBS[effect.do]

    def watched(use):
        steps = table.run.steps
        yield from function(use)
        if use.effect == effect:
            told.append(table.run.steps > steps)

    monkeypatch.setitem(VERBS, effect.do, watched)
    monkeypatch.setattr(resolve, "GAINS", {})
    side = {
        "mastery": 25,
        "gems": 9,
        "master": effect.when.master if effect.when else "",
        "hand": ["Infinity Shard"],
        "played": [KILN, KILN, KILN, CLERIC, SEER, SEER, "Cinder Scars", "Dash"],
        "discard": [ASSASSIN, "Evokatus", "Dash"],
        "champions": ["Numeri Drones", "Numeri Drones", "Drakonarius"],
        "destinies": [card.name] if card.type == "destiny" else [],
    }
    if card.type != "destiny":
        side["hand"].append(card.name)
    table = Table(side, {"champions": [CRUSHER]})
    table.players[0].played.append("EVOKATUS")
    table.take("Exhaust Drakonarius")
    for action in (f"Play {card.name}", f"Exhaust {card.name}"):
        if table.offered(action):
            table.take(action)
        while table.run.open_choices[0].kind != "action":
            table.take("")
    assert told
    assert all(told)


def codes(*names):
    return [card.code for name in names for card in bundled().values() if card.name == name]


def test_venator_takes_mastery_but_not_below_zero():
    table = Table({"hand": ["Venator of the Wastes"], **INSPIRED}, at(1)).take("Play Venator")
    assert table.players[1].mastery == 0


def test_general_decurion_also_repeats_later_allies():
    table = Table(at(20, champions=["General Decurion"], hand=["Reactor Drone", SEER]))
    assert table.take("Exhaust General", "Play all").players[0].gems == 3 + 3 + 3 + 2


def test_numeri_drones_put_one_homodeus_champion_into_play():
    table = Table({"champions": ["Numeri Drones"], "gems": 10}, row=[CRUSHER, "Evokatus", KILN])
    table.take("Exhaust Numeri", "Recruit Kiln", "Recruit Optio", "Recruit Evokatus")
    assert table.players[0].discard == codes(KILN, "Evokatus")
    assert table.offered("Exhaust Optio")


def test_anomaly_cleric_sends_only_the_next_recruit_to_the_hand():
    table = Table(at(9, hand=["Anomaly Cleric"])).take("Play", "Recruit Kiln", "Recruit Nil")
    assert (table.players[0].hand, table.players[0].discard) == (codes(KILN), codes(ASSASSIN))


def test_breaker_is_recruited_to_the_hand_and_warps_at_any_cost():
    table = Table({"gems": 6}, row=["Breaker", "The Grand Architect"])
    assert table.take("Recruit Breaker", "Play Breaker", "Warp The Grand").players[0].mastery == 5


def test_axia_costs_less_for_each_homodeus_champion():
    table = Table({"gems": 5, "champions": [CRUSHER, CRUSHER, "Li Hin"]}, row=["Axia"])
    assert table.take("Recruit Axia for 5 Gems").players[0].gems == 0
    assert not Table({"gems": 6}, row=["Axia"]).offered("Axia")


@pytest.mark.parametrize(
    ("defender", "attackable"),
    [
        ({"champions": ["Drakonarius"]}, True),
        ({"champions": ["Drakonarius", "General Decurion"]}, False),
        ({"champions": ["Li Hin"]}, False),
        (at(10, champions=["Raidian"]), True),
        (at(11, champions=["Raidian"]), False),
        ({"champions": ["Evokatus", "Zetta"]}, False),
        ({"champions": [CRUSHER, "Ferrata Guard"], "master": "Volos"}, True),
        ({"champions": [CRUSHER, "Ferrata Guard"], "master": "Decima"}, False),
        ({"champions": [CRUSHER], "destinies": ["One Mind One Army"]}, False),
    ],
)
def test_what_five_power_at_ten_mastery_can_attack(defender, attackable):
    table = Table(at(10, power=5), defender)
    assert table.offered(f"Destroy {defender['champions'][0]}") == attackable


def test_ghostwillow_avenger_destroys_every_enemy_champion():
    rival = {"champions": ["Zetta", "Li Hin"]}
    table = Table(at(15, hand=["Ghostwillow Avenger"], **INSPIRED), rival, rival, mode="bloodbath")
    assert [len(player.champions) for player in table.take("Play").players] == [1, 0, 0]


def test_zara_ra_banishes_two_cards_with_her_own_mastery():
    table = Table(at(9, hand=["Zara Ra", "Blaster"], discard=["Crystal", "Crystal"]))
    table.take("Play Zara", "Banish Blaster", "Banish Crystal")
    assert table.players[0].banished == codes("Blaster", "Crystal")
    assert not table.offered("Banish")


@pytest.mark.parametrize(
    ("defender", "lost"),
    [
        ({"champions": ["Praetorian-02"]}, 17),
        (at(20, champions=["Praetorian-02"]), 14),
        ({"hand": ["Praetorian-02"], "destinies": ["Phasic Technology"]}, 20),
        (at(13, hand=["Datic Robes"]), 7),
        ({"hand": ["Zetta"]}, 15),
        ({"hand": [SEER, KILN, CLERIC], "destinies": ["Phasic Technology"]}, 11),
        (at(30, hand=["Datic Robes", SEER]), 0),
    ],
)
def test_what_shields_leave_of_twenty_damage(defender, lost):
    table = Table({"power": 20}, defender, options={"auto_shields": True}).take(END)
    assert table.players[1].health == 50 - lost


def test_the_shield_shortcut_shows_no_more_than_it_needs():
    table = Table({"power": 4}, {"hand": ["Cryptofist Monk", SEER, "Dash"]})
    said = [frame.text for frame in table.take(END, "as many Shields as needed").frames]
    assert "Player 2 reveals Command Seer from their hand: Shield 5." in said


def test_a_player_may_keep_shields_hidden():
    table = Table({"power": 4}, {"hand": [SEER]}).take(END, "Take the damage")
    assert table.players[1].health == 46


def test_ru_bo_vai_gets_past_shields():
    table = Table(at(10, champions=["Ru Bo Vai"]), {"hand": [SEER], "champions": ["Praetorian-02"]})
    assert table.take("Exhaust", END).players[1].health == 46


@pytest.mark.parametrize(("rival_hand", "drawn"), [([], 8), (["Dash"], 5)])
def test_the_heart_of_nothing_needs_ten_unshielded_damage(rival_hand, drawn):
    side = at(20, hand=["The Heart of Nothing"])
    table = Table(side, {"hand": rival_hand}, options={"auto_shields": True})
    assert len(table.take("Play", END).players[0].hand) == drawn


def test_praetorian_01_comes_back_when_a_champion_is_played():
    table = Table({"hand": [KILN, CRUSHER], "discard": ["Praetorian-01"]})
    assert not table.take("Play Kiln").offered("Praetorian")
    assert table.take("Play Optio").offered("Play Praetorian-01")


def test_the_dispossessed_may_come_back_when_a_wraethe_card_is_played():
    table = Table({"hand": [ASSASSIN, ASSASSIN], "discard": ["The Dispossessed"]})
    assert table.take("Play Nil", "No").players[0].discard
    assert table.take("Play Nil", "Return").players[0].hand == codes("The Dispossessed")


def test_dash_draws_the_aion_card_that_it_stacks():
    table = Table({"hand": ["Dash"], "discard": ["Lucky", KILN]}).take("Play", "Put Lucky")
    assert table.players[0].hand == codes("Lucky")


@pytest.mark.parametrize(("master", "asked"), [("Rez", True), ("Tetra", False)])
def test_swyft_lets_only_rez_keep_fast_played_cards(master, asked):
    table = Table({"master": master, "champions": ["Swyft"], "gems": 2})
    assert table.take("Fast-Play Spore", END).offered("Keep Spore") == asked
    if asked:
        assert table.take("Keep Spore").players[0].discard == codes(CLERIC)


def test_warpquartz_uses_the_allies_that_it_banishes():
    table = Table(at(20, hand=["Warpquartz"], discard=[ASSASSIN, "Crystal", CRUSHER]))
    assert not table.take("Play").offered("Optio")
    me = table.take("Banish Nil", "Banish Crystal").players[0]
    assert (me.gems, me.power, me.discard) == (4, 8, codes(CRUSHER))


@pytest.mark.parametrize(("mastery", "reaches"), [(14, False), (15, True)])
def test_j_chord_warps_further_at_fifteen(mastery, reaches):
    assert Table(at(mastery, champions=["J-Chord"])).take("Exhaust").offered(SEER) == reaches


def test_g_48_lets_a_champion_be_exhausted_again():
    table = Table({"champions": ["G-48", CRUSHER]})
    assert table.take("Exhaust Optio", "Exhaust G-48", "Exhaust Optio").players[0].power == 6


def test_legion_carrier_takes_one_champion_and_discards_the_rest():
    table = Table({"hand": ["Legion Carrier"], "deck": [CRUSHER, KILN, "Evokatus", "Crystal"]})
    me = table.take("Play", "Reveal them", "Take Evokatus").players[0]
    assert (me.hand, me.discard) == (codes("Evokatus"), codes(CRUSHER, KILN))


def test_the_fabricator_can_use_a_rivals_card_but_not_copy_a_copier():
    table = Table(
        {"hand": ["Duplication Fabricator"]}, {"deck": ["Duplication Fabricator", "Crystal"]}
    )
    assert table.take("Play", "Use Duplication").players[0].mastery == 2
    assert table.run.open_choices[0].kind == "action"


def test_the_fabricator_does_not_offer_a_card_that_would_do_nothing():
    table = Table({"hand": ["Duplication Fabricator"]}, {"deck": ["Ojas"]})
    assert table.take("Play").players[0].gems == 1


def test_a_card_comes_back_before_a_draw_can_shuffle_it_away():
    table = Table({"hand": ["Evokatus"], "deck": [], "discard": ["Praetorian-01", *[KILN] * 9]})
    assert table.take("Play").players[0].hand == codes("Praetorian-01", KILN)


def test_the_dispossessed_meets_an_echo_and_then_comes_back():
    table = Table({"hand": ["Pall Shades"], "deck": [], "discard": ["The Dispossessed", KILN]})
    player = table.take("Play", "Return").players[0]
    assert (player.power, player.hand) == (3, codes("The Dispossessed", KILN))


def test_repeated_talons_turn_each_health_into_two_power():
    table = Table({"hand": ["Entropic Talons", "Ojas", CLERIC], "deck": []})
    assert table.take("Play Entropic", "Play Ojas", "Play Spore").players[0].power == 8


def test_blood_for_blood_asks_nothing_after_the_winning_blow():
    side = {"power": 5, "played": ["Crystal"], "destinies": ["Blood for Blood"]}
    assert Table(side, {"health": 5}).take(END).run.result.winners == (0,)


def test_at_twenty_the_gatekeeper_charges_each_opponent():
    table = Table(at(20, champions=["Oblivion Gatekeeper"], deck=[SEER]), mode="bloodbath")
    assert [player.health for player in table.take("Exhaust").players] == [50, 46, 46]


@pytest.mark.parametrize(("power", "asked"), [(4, False), (5, True)])
def test_blood_for_blood_banishes_a_played_card_after_five_damage(power, asked):
    table = Table({"power": power, "destinies": ["Blood for Blood"], **played("Crystal")})
    assert table.take(END).offered("Banish Crystal") == asked
    if asked:
        assert table.take("Banish Crystal").players[0].banished == codes("Crystal")


def test_deadly_recruits_keeps_the_ally():
    table = Table({"destinies": ["Deadly Recruits"]}).take("Exhaust")
    assert not table.offered(ASSASSIN)
    assert table.take(KILN, END).players[0].discard == codes(KILN)


def test_maglev_tunnels_may_put_a_homodeus_champion_on_the_deck():
    table = Table({"gems": 5, "destinies": ["Maglev Tunnels"]})
    table.take("Recruit Kiln", "Recruit Evokatus", "on top of your deck")
    assert table.players[0].deck[-1:] == codes("Evokatus")


def test_power_struggle_trades_a_champion_for_power():
    me = Table({"destinies": ["Power Struggle"], **INSPIRED}).take("Exhaust Power").players[0]
    assert (me.power, me.champions, len(me.discard)) == (5, [], 1)


def test_project_yggdrasil_makes_each_faction_meet_the_others_keyword():
    side = {"hand": ["Wraethe Skirmisher", "Le'shai Knight"], "discard": [CLERIC]}
    table = Table({"destinies": ["Project Yggdrasil"], **side})
    assert table.take("Play Wraethe", "Play Le'shai").players[0].power == 12


def test_stolen_futures_trades_itself_for_two_destinies():
    table = Table(at(10, destinies=["Stolen Futures"], offer=["War Bound", "Synthesis"]))
    assert len(table.take("Exhaust").offers) == 4
    me = table.take("War Bound", "Synthesis").players[0]
    assert (me.destinies, me.banished) == (codes("War Bound", "Synthesis"), codes("Stolen Futures"))


def test_the_shard_defiant_goes_again_after_an_aion_card():
    table = Table({"gems": 2, "destinies": ["The Shard Defiant"], **played("Dash")})
    me = table.take("Exhaust", "Banish Mining", "Reveal another", "Recruit Data").players[0]
    assert (me.gems, me.banished, me.discard) == (0, codes("Mining Drones"), codes("Data Heretic"))


def ingeminex_attack(name, *seats):
    table = Table(*({"gems": 1, **seat} for seat in seats), center=[name, "Mining Drones"])
    return table.take("Recruit Kiln", END)


def test_corruption_and_torment_take_health_and_mastery_from_everyone():
    for name, health, mastery in (("Corruption", 47, [4, 0]), ("Torment", 50, [3, 0])):
        players = ingeminex_attack(name, at(5), at(1)).players
        assert [(each.health, each.mastery) for each in players] == [(health, n) for n in mastery]


def test_agony_makes_everyone_discard_from_their_new_hand():
    table = ingeminex_attack("Agony", {}, {"hand": [SEER, KILN, CLERIC]})
    table.take("Discard Kiln", "Discard Spore")
    assert [len(player.hand) for player in table.players] == [3, 1]


def test_malice_destroys_each_players_costliest_champion():
    table = ingeminex_attack("Malice", {"champions": ["Evokatus", CRUSHER]}, {})
    assert table.players[0].champions == codes("Evokatus")


def test_brutality_can_bring_a_tie():
    assert ingeminex_attack("Brutality", {"health": 5}, {"health": 2}).run.result.winners == ()


def test_the_rewards_of_brutality_and_malice():
    side = {"power": 20, "health": 20, "discard": [CRUSHER]}
    table = Table(side, ingeminex=["Brutality", "Malice"]).take("Defeat Brutality", "Defeat Malice")
    me = table.players[0]
    assert (me.health, me.hand, len(me.destinies)) == (40, codes(CRUSHER), 1)
