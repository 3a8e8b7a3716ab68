"""The odds of a roll, and the figures on a deck's page."""

from fractions import Fraction

import pytest

from games import registry
from games.cards import DeckList
from games.troopers.dice import attack_odds, outcome
from games.troopers.facts import bundled_facts


@pytest.mark.parametrize(
    ("face", "damage"),
    [("+3", 4), ("+2", 3), ("+1", 2), ("blank", 1), ("-1", 0), ("-2", 0), ("-3", 0), ("X", 0)],
)
def test_each_face_that_an_era_die_may_have_changes_attack_3_against_defence_2(face, damage):
    assert outcome(3, 2, face) == damage


def test_bull_hurts_a_guard_on_four_faces_and_stuns_it_on_one():
    odds = attack_odds(3, 2, health=3)
    assert (odds.success, odds.defeat) == (Fraction(4, 6), Fraction(1, 6))
    assert odds.average == Fraction(3 + 2 + 1 + 1, 6)


def figures(**copies):
    cards = tuple((bundled_facts()[code.replace("_", "-")], n) for code, n in copies.items())
    measures = registry.plugin("troopers").measures(DeckList("Mine", cards), 2)
    return {measure.name: measure.value for measure in measures}


def test_a_trooper_deck_shows_its_income_costs_and_strength():
    assert figures(TT_C3=3, TT_T2=6) == {  # one of the three starts in play
        "Time Tokens per hand": "6.0",
        "Cost per hand": "3.0",
        "Damage per attack": "1.2",
        "Tokens per Stealth action": "1.2",
    }


def test_a_local_deck_leaves_out_the_cards_that_are_never_shuffled_in():
    assert figures(EG_C1=4, EG_C5=1, EG_L1=1)["Timeline cards that are Locals"] == "75%"


def test_an_empty_deck_has_no_figures():
    assert figures() == {}
