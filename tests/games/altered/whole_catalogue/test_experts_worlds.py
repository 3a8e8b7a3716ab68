"""Printed cards search decks, look at their tops and reveal hands. The expert's worlds keep up."""

import pytest

from games import registry
from games.engine.board import board_for
from games.engine.worlds import Worlds
from tests.games.altered.whole_catalogue.test_random_games import decks_for
from tests.games.playing import moments

pytestmark = pytest.mark.slow
GAMES = 12


def cards_of(state):
    return [sorted([*p.deck, *(card.kind for card in p.hand + p.mana)]) for p in state.players]


def test_a_world_dealt_in_the_middle_of_an_ability_fits_the_table_and_plays_on(shared):
    engine, tried = registry.engine("altered"), 0
    for seed in range(GAMES):
        setup = engine.mode().setup(seed, decks=decks_for(shared, seed))
        for run in moments(engine, setup, "bot"):
            for choice in (c for c in run.open_choices if c.kind not in ("turn", "orb")):
                worlds, seats = Worlds(run, choice), [choice.seat]
                state = worlds.enter(tried)[0]
                imagined = engine.board(state, run.cards)
                assert board_for(imagined, seats) == board_for(run.board(), seats)
                assert cards_of(state) == cards_of(run.state)
                assert 0 <= worlds.play(tried % len(choice.options), tried) <= 1
                tried += 1
    assert tried > 20 * GAMES
