"""Each limit of the Standard format: at it, and one past it."""

import pytest

from decks.contents import Contents
from decks.validation import validate
from games import registry
from rules.library import get_game

pytestmark = pytest.mark.django_db
READY = registry.ready_decks("tbdtcg")


def problems(cards):
    deck = Contents(get_game("tbdtcg"), [(code, n) for code, n in cards.items() if n])
    return validate(deck, "standard").problems


@pytest.mark.parametrize("deck", READY, ids=lambda deck: deck.slug)
def test_one_leader_and_40_cards_with_3_of_a_name_are_legal(deck):
    assert (sum(deck.cards.values()), max(deck.cards.values())) == (41, 3)
    assert problems(deck.cards) == []


@pytest.mark.parametrize(
    ("change", "rule", "message"),
    [
        ({"TRIBUNE": 0}, "deck.leader", "No Leader"),
        ({"REGENT": 1}, "deck.leader", "2 Leaders"),
        ({"CAMPAIGNER": 2}, "deck.size", "39 cards besides the Leader"),
        ({"AUDIT": 1}, "deck.size", "41 cards besides the Leader"),
        ({"CAMPAIGNER": 4, "VOLUNTEER": 2}, "deck.copies", "4 cards named Campaigner"),
        ({"CAMPAIGNER": 2, "VOLUNTEER": 4}, "deck.copies", "4 cards named Volunteer"),
    ],
)
def test_one_past_a_limit_is_a_problem_marked_as_ours(change, rule, message):
    [problem] = problems(READY[0].cards | change)
    assert (problem.rule, problem.ours) == (rule, True)
    assert problem.message.startswith(message)
