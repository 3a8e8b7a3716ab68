"""Each limit of each deck format, at the limit and one past it."""

from collections import Counter

import pytest

from decks.contents import Contents
from decks.validation import validate
from games.troopers.definitions import definitions
from games.troopers.missions import local_deck, mission_book, trooper_deck
from rules.library import get_game

MISSIONS = mission_book().missions
CODES = {card.name: code for code, card in definitions().items()}
every_mission = pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.number)
# With the starting deck's 30 cards, these make 40.
TEN_MORE = {"Flash Forward": 3, "Short Jump": 3, "Smoke Screen": 3, "Hawk": 1}

pytestmark = pytest.mark.django_db


def problems(format_slug, deck, changes=None):
    """(code, rule, ours) for each problem, once the deck holds so many of each named card."""
    cards = +Counter(deck | {CODES[name]: n for name, n in (changes or {}).items()})
    verdict = validate(Contents(get_game("troopers"), cards.items()), format_slug)
    return {(problem.code, problem.rule, problem.ours) for problem in verdict.problems}


@pytest.mark.parametrize(
    ("at_the_limit", "past_it", "code", "rule"),
    [
        ({}, {"Doc": 0}, "deck_size", "deck.custom"),
        (TEN_MORE, {"Tock": 1}, "deck_size", "deck.custom"),
        ({"Hawk": 1}, {"Bull": 0}, "starting_trooper", "deck.starting-troopers"),
        ({"Hawk": 1}, {"Akira": 0}, "starting_trooper", "deck.starting-troopers"),
        ({"Doc": 1}, {"Doc": 2}, "copies", "deck.copies"),
        ({"Stun Charge": 3}, {"Stun Charge": 4}, "copies", "deck.copies"),
        ({"Flashbang": 3}, {"Flashbang": 4}, "copies", "deck.copies"),
        ({"Time Token +1": 6}, {"Time Token +1": 7}, "copies", "deck.copies"),
        ({"Time Token +3": 1, "Time Token +1": 5}, {"Time Token +3": 2}, "copies", "deck.copies"),
        ({"Time Token +2": 6}, {"Time Token +3": 1}, "time_tokens", "deck.custom"),
        ({"Complication": 1, "Flashbang": 3}, {"Complication": 0}, "complication", "deck.custom"),
        ({}, {"Sandstorm": 1}, "wrong_side", "deck.numbers"),
    ],
)
def test_a_deck_of_your_own_keeps_to_our_limits(at_the_limit, past_it, code, rule):
    deck = trooper_deck(MISSIONS[0])
    assert problems("standard", deck, at_the_limit) == set()
    assert problems("standard", deck, at_the_limit | past_it) == {(code, rule, True)}


@every_mission
@pytest.mark.parametrize("change", [{"Doc": 0}, {"Doc": 2}, {"Imani": 1}])
def test_the_trooper_deck_changes_only_when_a_mission_says_so(mission, change):
    deck, slug = trooper_deck(mission), mission.trooper_format
    assert problems(slug, deck) == problems("standard", deck) == set()
    assert problems(slug, deck, change) == {("campaign_deck", "deck.changes", True)}


@every_mission
@pytest.mark.parametrize("guards", [3, 5])
def test_a_local_deck_holds_all_four_guards_which_the_rulebook_asks_of_1_1(mission, guards):
    deck, slug = local_deck(mission), mission.local_format
    assert problems(slug, deck) == set()
    assert problems(slug, deck, {"Medjay Guard": guards}) == {
        ("every_copy", "deck.local-copies", mission.practice)
    }


@every_mission
def test_a_local_deck_holds_the_missions_cards_and_no_others(mission):
    deck, slug = local_deck(mission), mission.local_format
    stray = "The Royal Barge" if mission.number == "1.2" else "The Star Chart"
    for change in ({"Bronze Spear": 1}, {"Bronze Spear": 3}, {stray: 1}):
        assert problems(slug, deck, change) == {("mission_cards", "deck.local", True)}
    assert problems(slug, deck, {"Bull": 1}) == {("wrong_side", "deck.numbers", True)}
