"""The engine runs every word in which a card can be defined."""

from typing import get_args

import pytest
from msgspec.structs import replace

from games import registry
from games.altered.definitions import definitions
from games.altered.engine.resolving import ACTIONS
from games.altered.vocabulary import Rule, Trigger, Verb, every_effect
from games.cards import CardFacts, DeckList
from games.data import DataError
from games.engine.run import Run
from games.engine.scenarios import Expected, Scenario, mismatches, play_scenario, scenarios
from tests.games.altered.engine.word_cases import CASES

ENGINE = registry.engine("altered")


def watch(card, expect, one, two=None, choices=(), **position):
    cards = [{"name": "Oddity", "costs": [1, 1], "statistics": [1, 1, 1], **card}]
    position |= {"cards": cards, "one": one, "two": two or {}}
    scenario = Scenario("test", "", (), expect, position=position, choices=choices, until="Night")
    return list(mismatches(expect, play_scenario(ENGINE, scenario)))


def test_every_verb_has_an_action():
    assert set(get_args(Verb)) - {"if"} == ACTIONS.keys()


def test_every_verb_trigger_and_passive_rule_is_on_a_card_of_some_scenario():
    used = {"halted", "start", "gain_markers"}  # tested below
    for scenario in (*scenarios("altered").values(), *CASES):
        if scenario.position:
            for each in ENGINE.arrange(ENGINE.mode().setup(1), scenario.position)[1].definitions:
                used |= {effect.do for effect in every_effect(each.abilities)}
                used |= {reaction.on for reaction in each.abilities.reactions}
                used |= {passive.rule for passive in each.abilities.passives}
    assert {*get_args(Verb), *get_args(Trigger), *get_args(Rule)} - used == set()


def test_a_passive_ability_can_halt_the_other_expedition():
    card = {"passives": [{"rule": "halted", "place": "other"}]}
    expect = Expected({"0.steps": 1}, says=("a card keeps Player 1's Companion Expedition",))
    one = {"hero_expedition": ["Oddity"], "companion_expedition": ["Inari"]}
    assert watch(card, expect, one, phase="Dusk") == []


def test_a_hero_begins_the_game_with_its_counters():
    ordis = registry.ready_lists("altered")["ordis"]
    hero = CardFacts(
        "H", "Counter", "hero", text="I begin the game with 5 Heroism counters.", origin="imported"
    )
    deck = DeckList("Counting", ((hero, 1), *(n for n in ordis.cards if n[0].type != "hero")))
    run = Run.begin(ENGINE, ENGINE.mode().setup(1, decks=[deck]))
    while not run.open_choices:
        run.skip()
    assert run.state.players[0].hero[0].counters == 5


def test_a_reaction_that_feeds_itself_stops_after_100_triggers():
    boost = [{"do": "gain", "what": "boost"}]
    card = {"reactions": [{"on": "noon", "effects": boost}, {"on": "gains", "effects": boost}]}
    expect = Expected({"0.hero_expedition/Oddity": {"marks": ["101 boosts"]}})
    assert watch(card, expect, {"hero_expedition": ["Oddity"]}, phase="Noon") == []


def test_of_two_abilities_that_depend_on_each_other_the_older_applies():
    alone = {"cards": {"kinds": ["character"], "place": "mine"}, "at_most": 1}
    passive = {"rule": "gigantic", "cards": alone["cards"], "test": alone}
    one = {"hero_expedition": ["Oddity", "Kappa"], "companion_expedition": ["Oddity", "Inari"]}
    board = {
        "0.hero_expedition/Kappa": {"marks": ["Gigantic"]},
        "0.companion_expedition/Inari": {"marks": []},
    }
    assert watch({"type": "gear", "passives": [passive]}, Expected(board), one) == []


def test_a_character_in_reserve_does_not_react_with_its_main_abilities():
    card = {"reactions": [{"on": "gains", "what": "boost", "effects": [{"do": "draw"}]}]}
    card["reactions"] += [
        {"on": "noon", "support": True, "effects": [{"do": "gain", "what": "boost"}]}
    ]
    expect = Expected({"0.hand": 0, "0.reserve/Oddity": {"marks": ["1 boost"]}})
    assert watch(card, expect, {"reserve": ["Oddity"]}, phase="Noon") == []


def test_a_player_with_no_fitting_card_in_hand_seems_to_decline():
    spell = {"pick": "choose", "zones": ["hand"], "whose": "you", "kinds": ["spell"]}
    card = {"reactions": [{"on": "noon", "effects": [{"do": "show", "may": True, "cards": spell}]}]}
    expect = Expected(says=("Player 1 declines",), never_says=("no card fits",))
    one = {"hero_expedition": ["Oddity"], "hand": ["Inari"]}
    assert watch(card, expect, one, choices=("Decline",), phase="Noon") == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_a_word_does_what_it_says(case):
    playback = play_scenario(ENGINE, case)
    assert list(mismatches(case.expect, playback)) == []
    assert {frame.rule for frame in playback.frames} <= registry.rulebook("altered").rules.keys()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_the_bot_answers_what_a_word_asks(case):
    setup = ENGINE.mode().setup(1)
    state, cards = ENGINE.arrange(setup, case.position)
    state.rng.loaded = list(case.dice)
    run = Run.at(ENGINE, cards, setup.names, state)
    for _ in range(300):
        if run.result or run.state.round > 2:
            return
        for choice in run.open_choices[:1]:
            assert all(offer.label for offer in run.question(choice).options)
            run.answer(choice.seat, run.decide(choice, "bot", 1))
        if not run.open_choices:
            run.step()
    pytest.fail("The bots never end the Day.")


def test_an_option_points_at_no_card_in_the_opponents_hand():
    [case] = [each for each in CASES if each.id == "play-a-random-spell-as-fleeting"]
    [offer] = play_scenario(ENGINE, replace(case, choices=())).question.options
    assert (offer.label, offer.ref) == ("Play Trick (0 mana)", "")


def test_a_hero_places_each_of_its_terrain_markers_once():
    hero = {"name": "Mapper", "type": "hero"}
    marks = [{"do": "gain_markers"}, *[{"do": "mark", "what": "own"}] * 4]
    hero["reactions"] = [{"on": "noon", "effects": marks}]
    expect = Expected(says=("Water Terrain Marker on", "there is no Terrain Marker to put down"))
    choices = ("Forest Marker", "Mountain Marker", "Water Marker")
    assert watch(hero, expect, {"hero": ["Mapper"]}, choices=choices, phase="Noon") == []


def test_no_bundled_card_has_a_caveat():
    assert [each.facts.name for each in definitions().values() if ENGINE.caveats(each.facts)] == []


@pytest.mark.parametrize(
    ("position", "message"),
    [({"one": {"hand": ["Nobody"]}}, "no card is named Nobody"), ({"dya": 3}, "dya")],
)
def test_a_mistake_in_a_position_is_named(position, message):
    with pytest.raises(DataError, match=message):
        ENGINE.arrange(ENGINE.mode().setup(1), position)


def test_a_player_with_no_fitting_card_to_play_seems_to_decline():
    spell = {"pick": "choose", "zones": ["hand"], "whose": "you", "kinds": ["spell"]}
    card = {"reactions": [{"on": "noon", "effects": [{"do": "play", "may": True, "cards": spell}]}]}
    expect = Expected(says=("Player 1 declines",), never_says=("plays no card",))
    one = {"hero_expedition": ["Oddity"], "hand": ["Inari"]}
    assert watch(card, expect, one, choices=("Decline",), phase="Noon") == []


@pytest.mark.parametrize("then", [{"do": "exhaust"}, {"do": "gain", "what": "boost"}])
def test_a_fleeting_card_that_is_discarded_instead_takes_nothing_meant_for_the_reserve(then):
    send = {"do": "send", "to": "reserve", "cards": {"pick": "target", "whose": "opponent"}}
    card = {"reactions": [{"on": "noon", "effects": [send, then | {"cards": {"pick": "it"}}]}]}
    expect = Expected({"1.discard": ["Kappa"]}, says=("no card fits",))
    two = {"hero_expedition": [{"name": "Kappa", "fleeting": True}]}
    assert watch(card, expect, {"hero_expedition": ["Oddity"]}, two, phase="Noon") == []
