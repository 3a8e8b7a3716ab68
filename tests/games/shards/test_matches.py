"""Options, players' own decks and cards, and the feats that a result reports."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from games import registry
from games.cards import CardFacts, DeckList
from games.engine.modes import SetupError
from games.engine.playout import play_out
from games.engine.run import Run
from games.shards.definitions import bundled
from games.shards.engine.options import play_options
from tests.games.playing import moments, pauses
from tests.games.shards.table import END, ENGINE, Table

FACTS = {card.name: card for card in registry.plugin("shards").cards()}
READY = registry.ready_lists("shards")
PRISM = CardFacts(
    "LENS", "Lens {0}", "mercenary", "prism", cost=1, stats={"power": 7}, text="Win a prize."
)


def deck(*lines, name="Mine"):
    return DeckList(name, tuple((FACTS.get(c) if isinstance(c, str) else c, n) for c, n in lines))


def start(mode="duel", **arguments):
    setup = ENGINE.mode(mode).setup(1, **arguments)
    return ENGINE.start(setup, ENGINE.compile(setup))


@pytest.mark.parametrize(
    ("options", "sets", "ingeminex"),
    [
        ({"chapter": 1}, {"base"}, 0),
        ({"chapter": 2}, {"base", "relics"}, 0),
        ({"chapter": 3}, {"base", "relics", "shadow"}, 0),
        ({"chapter": 4}, {"base", "relics", "shadow", "horizon"}, 3),
        ({"chapter": 5}, {"base", "relics", "shadow", "horizon"}, 5),
        ({"chapter": 5, "relics": "off", "warp": "off"}, {"base", "horizon"}, 4),
        ({"ingeminex": "on"}, {"base", "horizon"}, 2),
    ],
)
def test_chapters_and_switches_select_the_center_deck(options, sets, ingeminex):
    center = [bundled()[code] for code in start(options=options).center]
    assert {card.set for card in center} == sets
    assert sum(card.type == "ingeminex" for card in center) == ingeminex


def test_an_ingeminex_dealt_at_set_up_goes_back_into_the_center_deck():
    monsters = deck(("Brutality", 1), ("Torment", 1), ("Kiln Drone", 3), ("Spore Cleric", 3))
    for seed in range(5):
        setup = ENGINE.mode().setup(seed, table_deck=monsters)
        state = next(run.state for run, _ in pauses(ENGINE, setup) if run.state.round)
        assert sorted(state.center) == ["BRUTALITY", "TORMENT"]


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, {"TORMENT"}),
        ({"relics": "on"}, {"TORMENT", "CORRUPTION"}),
        ({"destinies": "on"}, {"TORMENT", "MALICE", "AGONY"}),
        ({"ingeminex": "off"}, set()),
    ],
)
def test_a_custom_center_deck_drops_the_ingeminex_that_need_missing_rules(options, kept):
    monsters = [(name, 1) for name in ("Torment", "Corruption", "Malice", "Agony")]
    custom = deck(("Kiln Drone", 6), *monsters)
    assert set(start(options=options, table_deck=custom).center) == {"KILN-DRONE", *kept}


@pytest.mark.parametrize("slug", READY)
def test_every_ready_deck_can_be_played(slug):
    ready = READY[slug]
    mode = next(m for m in ENGINE.modes if ready.format in m.deck_formats + m.table_deck_formats)
    given = {"table_deck": ready} if ready.format == "center" else {"decks": [ready]}
    state = start(mode.slug, **given)
    pile = state.center if ready.format == "center" else state.players[0].deck
    assert len(pile) == sum(copies for _, copies in ready.cards)
    assert play_out(ENGINE, mode.setup(1, **given), ["random"] * 2).result.reason


def test_a_match_holds_the_definitions_of_its_chapter_and_of_its_decks():
    def held(**arguments):
        return ENGINE.compile(ENGINE.mode().setup(1, **arguments)).defs.keys()

    cards = bundled().values()
    assert held() == {card.code for card in cards if card.set == "base" or card.type == "master"}
    assert held(decks=[deck(("Breaker", 1))]) - held() == {"BREAKER"}


def after_set_up(mode, seed=1, **arguments):
    setup = ENGINE.mode(mode).setup(seed, **arguments)
    return next(run.state for run in moments(ENGINE, setup) if run.state.round)


def test_a_nemesis_deck_gets_no_second_11th_card():
    player = after_set_up("nemesis", decks=[READY["nemesis-rez"]]).players[0]
    assert len(player.deck + player.hand) == 11


def test_the_11th_card_of_a_saved_deck_comes_out_of_the_center_deck():
    brought = replace(deck(("Crystal", 10), ("General Decurion", 1)), format="nemesis")
    state = after_set_up("nemesis", decks=[brought])
    assert "GENERAL-DECURION" not in state.center + state.row
    assert len(state.center + state.row) == 87


@pytest.mark.parametrize(("chapter", "rez"), [(1, False), (3, True)])
def test_a_random_nemesis_has_a_faction_in_the_center_deck(chapter, rez):
    options = {"chapter": chapter, "masters": "random"}
    rivals = {after_set_up("nemesis", seed, options=options).foe.master for seed in range(30)}
    assert ("REZ" in rivals, len(rivals)) == (rez, 4 + rez)


def test_the_numbers_that_we_chose_are_options():
    assert after_set_up("nemesis").foe.mastery == 1
    assert after_set_up("nemesis", options={"nemesis_mastery": 15}).foe.mastery == 15
    row = {"destiny_row": True, "destiny_row_size": 9}
    assert len(after_set_up("duel", options=row).destiny_row) == 9


@pytest.mark.parametrize(
    ("mastery", "waiting", "offered"), [(5, 2, False), (6, 2, True), (11, 1, False), (12, 1, True)]
)
def test_shadow_champions_are_summoned_at_steps_of_the_chosen_mastery(mastery, waiting, offered):
    side = {"mastery": mastery, "summons": ["Ash Wasp", "Bolt Picker"][:waiting]}
    assert Table(side, options={"summon_mastery": 6}).offered("Summon") == offered


def test_a_bid_may_be_raised_by_anything_up_to_ten():
    run = Run.begin(ENGINE, ENGINE.mode().setup(1, options={"auction": True}))
    assert run.open_choices[0].options == [*(("bid", n) for n in range(1, 11)), ("skip",)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"options": {"first": "3"}}, "Seat 3 can't go first"),
        ({"options": {"relics": "off", "relic_deal": "draft"}}, "Relic Draft needs Relics"),
        ({"options": {"destinies": "off", "destiny_row": True}}, "Destiny Row needs Destinies"),
        ({"decks": [deck()]}, "Mine has 0 cards"),
        ({"decks": [deck(("Crystal", 201))]}, "takes 1 to 200"),
        ({"decks": [deck(("Crystal", 10**9))]}, "at most 600"),
        ({"decks": [deck(("Torment", 1))]}, "Torment, which can't be in a player's deck"),
        ({"table_deck": deck(("Crystal", 20))}, "Crystal, which can't be in a Center Deck"),
        ({"table_deck": deck(("Kiln Drone", 5), ("Torment", 1))}, "too few cards"),
    ],
)
def test_a_match_that_cannot_start_says_why(arguments, message):
    with pytest.raises(SetupError, match=message):
        start(**arguments)


def test_an_added_card_plays_by_its_numbers_and_its_text_is_announced():
    assert ENGINE.caveats(PRISM) == (
        "Lens {0} plays by its numbers alone: we have no definition for its text.",
    )
    setup = ENGINE.mode().setup(1, decks=[deck((PRISM, 1))])
    said = [frame.text for _, frame in pauses(ENGINE, setup, "bot") if frame]
    assert said[said.index("Player 1 plays Lens {0}.") + 1 :][:2] == [
        "We have no definition for the text of Lens {0}, so that text is not carried out.",
        "Player 1 gains 7 Power from Lens {0}, making 7.",
    ]
    assert ENGINE.faces(ENGINE.compile(setup))["LENS"] == PRISM


@pytest.mark.parametrize("mode", ["duel", "nemesis", "boss"])
def test_added_cards_of_every_type_can_fill_a_center_deck(mode):
    kinds = ("ally", "mercenary", "champion", "ingeminex")
    added = [(replace(PRISM, code=kind, type=kind), 6) for kind in kinds]
    setup = ENGINE.mode(mode).setup(1, table_deck=deck(*added))
    assert any(frame and frame.rule == "card.added" for _, frame in pauses(ENGINE, setup))


def test_an_imported_card_keeps_our_effects_with_its_own_numbers():
    changed = replace(FACTS["Kiln Drone"], cost=2, text="Printed words.")
    card = ENGINE.compile(ENGINE.mode().setup(1, decks=[deck((changed, 1))])).defs["KILN-DRONE"]
    assert (card.cost, card.play) == (2, bundled()["KILN-DRONE"].play)
    assert "our definition" in ENGINE.caveats(changed)[0]


@pytest.mark.parametrize(
    ("cost", "gems", "offered"), [(0, 0, True), (13, 12, False), (13, 13, True)]
)
def test_an_added_card_of_any_cost_is_offered_when_it_can_be_paid_for(cost, gems, offered):
    setup = ENGINE.mode().setup(1, table_deck=deck((replace(PRISM, cost=cost), 6)))
    run = next(run for run in moments(ENGINE, setup) if run.state.round)
    player = run.state.players[0]
    player.gems = gems
    assert (("recruit", "LENS") in play_options(run.state, run.cards, player)) == offered


def test_bundled_cards_and_added_cards_without_text_have_no_caveats():
    assert not any(ENGINE.caveats(card) for card in (*FACTS.values(), replace(PRISM, text="")))


def test_a_game_that_nobody_can_win_ends_in_a_tie():
    setup = ENGINE.mode().setup(
        1, decks=[deck(("Crystal", 1))] * 2, table_deck=deck(("Reactor Drone", 6))
    )
    result = play_out(ENGINE, setup, ["random"] * 2).result
    assert (result.winners, result.tied, "300 rounds" in result.reason) == ((), True, True)


@pytest.mark.parametrize(("nemesis_health", "tied"), [(4, True), (5, False)])
def test_falling_with_the_nemesis_is_a_tie_and_falling_alone_is_not(nemesis_health, tied):
    side = {"health": 4, "destinies": ["Bound for Life"]}
    result = Table(side, mode="nemesis", foe={"health": nemesis_health}).take("Exhaust").run.result
    assert (result.winners, result.tied) == ((), tied)


CRUSHER, RELICS = "Optio Crusher", ["Datic Robes", "Terminal Crescents"]
DOMINANT = ["Kiln Drone", "Spore Cleric", "Nil Assassin"]
# A feat, the side that is about to meet it, and how.
FEATS = [
    ("three-champions", {"champions": [CRUSHER] * 2, "hand": [CRUSHER]}, ["Play"]),
    ("destroy-champion", {"power": 5}, ["Destroy"]),
    ("fast-play", {"gems": 2}, ["Fast-Play Spore"]),
    ("unify", {"hand": ["Le'shai Knight"] * 2}, ["Play Le"]),
    ("dominion", {"hand": ["Order Initiate"], "played": DOMINANT}, ["Play"]),
    ("echo", {"hand": ["Wraethe Skirmisher"], "discard": DOMINANT}, ["Play"]),
    ("inspire", {"hand": ["Kiln Drone"], "champions": [CRUSHER]}, ["Play"]),
    ("big-hit", {"power": 14, "hand": ["Blaster"]}, ["Play"]),
    (
        "banish-three",
        {"hand": ["Shadow Apostle"] * 3, "discard": ["Crystal"] * 3},
        ["Play Sh", "Crystal"] * 3,
    ),
    ("mastery-10", {"mastery": 9, "gems": 1}, ["Focus"]),
    ("mastery-20", {"mastery": 19, "gems": 1}, ["Focus"]),
    ("mastery-30", {"mastery": 29, "gems": 1}, ["Focus"]),
    ("infinity-win", {"mastery": 30, "hand": ["Infinity Shard"]}, ["Play"]),
    ("recruit-relic", {"mastery": 10, "relics": RELICS}, ["Relic"]),
    ("relic-at-20", {"mastery": 20, "hand": RELICS}, ["Play Datic"]),
    ("win-with-relic", {"mastery": 10, "relics": RELICS}, ["Relic"]),
    ("warp", {"hand": ["Lucky"]}, ["Play", "Warp"]),
    ("warp-twice", {"hand": ["Lucky"] * 2}, ["Play Lucky", "Warp Kiln", "Play Lucky", "Warp Re"]),
    ("defeat-ingeminex", {"power": 11}, ["Defeat"]),
    ("stop-ingeminex", {"power": 11, "gems": 1}, ["Recruit Kiln", "Defeat Torment"]),
    ("activate-destiny", {"mastery": 5, "dormant": ["Synthesis"]}, ["Activate"]),
    ("two-destinies", {"power": 11, "destinies": ["Synthesis"]}, ["Defeat Malice"]),
]


@pytest.mark.parametrize(("feat", "side", "labels"), FEATS, ids=[case[0] for case in FEATS])
def test_a_feat_is_reported_only_for_the_seat_that_met_it(feat, side, labels):
    def feats(*labels):
        rival = {"health": 1, "champions": [CRUSHER]}
        center = ["Torment", "Mining Drones", "Mining Drones"]
        table = Table({"power": 1, **side}, rival, ingeminex=["Malice"], center=center)
        return table.take(*labels, END).run.result.feats

    assert [seat for seat, name in feats(*labels) if name == feat] == [0]
    assert (0, feat) not in feats()


def test_a_big_shield_is_the_defenders_feat():
    table = Table({"power": 6}, {"health": 1, "hand": ["Command Seer"]}).take(END, "Reveal")
    assert table.run.result.feats == ((1, "big-shield"),)


def test_the_whole_team_defeats_the_boss():
    table = Table({"power": 1}, mode="boss", foe={"health": 1}).take(END, END)
    assert table.run.result.feats == ((0, "defeat-boss"), (1, "defeat-boss"))


def test_the_manual_lists_every_feat_mode_and_option():
    manual = (Path(__file__).parents[3] / "docs/games/shards.md").read_text(encoding="utf-8")
    names = {"big-shield", "defeat-boss", *(case[0] for case in FEATS)}
    for mode in ENGINE.modes:
        names |= {mode.slug, *(setting.key for setting in mode.settings)}
    assert names <= set(re.findall(r"`([\w-]+)`", manual))
