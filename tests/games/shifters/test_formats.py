"""Each deck constraint at its limit and one past it."""

import pytest

from decks.contents import Contents
from decks.validation import validate
from games import registry
from games.shifters.definitions import practice_set
from games.shifters.measures import deck_measures
from rules.library import get_game

STARTERS = {"PROSPECTOR": 1, "SUTTERS-MILL": 1, "GOLD-RUSH": 1}
SUPPORT = [code for code, card in practice_set().items() if card.type in ("personnel", "object")]
# 40 cards, one of each starting type, and three copies of the rest but one.
AT_EVERY_LIMIT = {**STARTERS, **dict.fromkeys(SUPPORT[:12], 3), "AMBUSH": 1}


def problems(cards):
    deck = Contents(get_game("shifters"), [(code, n) for code, n in cards.items() if n])
    return [(p.code, p.rule, p.ours) for p in validate(deck, "standard").problems]


def test_a_deck_at_every_limit_is_legal(db):
    assert sum(AT_EVERY_LIMIT.values()) == 40
    assert problems(AT_EVERY_LIMIT) == []


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"AMBUSH": 0}, ("deck_size", "deck.size", True)),
        ({"AMBUSH": 4}, ("copies", "deck.copies", True)),
        ({"PROSPECTOR": 0, "DUEL": 1}, ("shifter", "deck.shifter", False)),
        ({"SUTTERS-MILL": 0, "COMPANY-TOWN": 1}, ("location", "deck.location", False)),
        ({"GOLD-RUSH": 0, "DUEL": 1}, ("shift", "deck.shift", False)),
    ],
)
def test_one_past_a_limit_names_its_rule_and_whose_it_is(db, change, problem):
    assert problems({**AT_EVERY_LIMIT, **change}) == [problem]


@pytest.mark.parametrize("deck", registry.ready_decks("shifters"), ids=lambda deck: deck.slug)
def test_a_ready_deck_is_legal_and_its_first_shifter_can_win(db, deck):
    assert problems(deck.cards) == []
    assert deck_measures(registry.ready_lists("shifters")[deck.slug])[0].value == "Within reach"
