"""An option says where its piece goes, so that the board can light those places."""

from itertools import islice

import pytest

from games import registry
from games.engine.board import board_for, seat_ref, zone_ref
from games.engine.run import Run
from tests.games.playing import games_with_engines, pauses, refs_seen


def questions(game, seed, count=120):
    engine = registry.engine(game)
    asked = (run for run, frame in pauses(engine, engine.mode().setup(seed)) if frame is None)
    return ((run, run.question(run.open_choices[0])) for run in islice(asked, count))


@pytest.mark.parametrize("game", games_with_engines())
def test_every_place_is_on_the_choosers_board(game):
    named = set()
    for run, question in questions(game, seed=2, count=40):
        zones = board_for(run.board(), [question.seat]).zones
        drawn = refs_seen(run, question.seat) | {zone_ref(z.key, z.seat) for z in zones}
        places = {place for offer in question.options for place in offer.to}
        assert places <= drawn | set(map(seat_ref, range(len(run.names))))
        named |= places
    assert named


@pytest.mark.slow
@pytest.mark.parametrize("game", ["altered", "shifters", "troopers", "tbdtcg"])
def test_an_option_with_several_places_leads_to_a_choice_among_just_those(game):
    checked = 0
    for run, question in (each for seed in range(4) for each in questions(game, seed)):
        for offer in (offer for offer in question.options if len(offer.to) > 1):
            trial = Run(run.engine, run.cards, run.names, run.position)
            trial.answer(question.seat, offer.id)
            following = trial.question(trial.open_choices[0]).options
            places = [each.to or (each.ref,) for each in following if each.to or each.ref]
            assert sorted(places) == sorted((place,) for place in offer.to)
            checked += 1
    assert checked
