"""What holds for every mode of every game, under random play."""

import re
from itertools import groupby

import pytest

from games import registry
from games.engine.base import SET_UP
from games.engine.board import board_for
from games.engine.events import option_id
from games.engine.playout import play_out
from games.engine.run import Run
from games.engine.scenarios import guide, mismatches, play_scenario, scenarios
from games.engine.simulation import Series
from tests.games.playing import (
    games_with_engines,
    pauses,
    pieces_on,
    stored,
)

GAMES = games_with_engines()
every_mode = pytest.mark.parametrize(
    ("game", "mode"),
    [
        pytest.param(game, mode, id=f"{game}-{mode.slug}")
        for game in GAMES
        for mode in registry.engine(game).modes
    ],
)


@every_mode
def test_every_step_and_choice_is_worded_drawable_and_cites_a_real_rule(game, mode):
    engine, rules = registry.engine(game), registry.rulebook(game).rules
    phases = {SET_UP, *mode.phases, *(phase.name for phase in registry.spec(game).phases)}
    cells = {
        (cell.zone, shared)
        for rows, shared in ((engine.layout.table, True), (engine.layout.seat, False))
        for row in rows
        for cell in row
    }
    assert {mode.rule, *(s.rule for s in mode.settings if s.rule)} <= rules.keys()
    faces = None
    for run, frame in pauses(engine, mode.setup(seed=11, seats=max(mode.seats))):
        if frame is None:
            question = run.question(run.open_choices[0])
            assert question.rule in rules
            assert len({offer.id for offer in question.options}) == len(question.options) > 0
            assert all(offer.label for offer in question.options)
            continue
        faces = faces or engine.faces(run.cards)
        assert frame.rule in rules
        assert frame.phase in phases
        assert not re.search(r"\bNone\b|^$", frame.text)
        for zone in frame.board.zones:
            assert (zone.key, zone.seat is None) in cells
        assert all(piece.card in faces for piece in pieces_on(frame.board) if piece.card)
        for counter in frame.board.counters:
            assert 0 <= counter.value <= (counter.value if counter.limit is None else counter.limit)
    assert run.result.reason


@every_mode
def test_a_match_restored_at_any_point_goes_on_identically(game, mode):
    engine, setup = registry.engine(game), mode.setup(seed=12)
    cards = stored(engine.compile(setup))
    restored = None
    for run, frame in pauses(engine, setup):
        if restored and frame:
            assert restored.step() == frame
        restored = Run(engine, cards, setup.names, stored(run.position))
        assert restored.state == run.state
        if frame is None or run.open_choices:
            assert restored.question(restored.open_choices[0]) == run.question(run.open_choices[0])
            restored = None
    assert restored.result == run.result


@every_mode
@pytest.mark.parametrize("player", ["bot", "random"])
def test_a_simulation_and_a_match_with_the_same_choices_are_the_same_game(game, mode, player):
    engine, setup = registry.engine(game), mode.setup(seed=13)
    outcome = play_out(engine, setup, [player] * setup.seats, keep_answers=True)
    run, answers = Run.begin(engine, setup), iter(outcome.answers)
    while run.result is None:
        if run.open_choices:
            seat, option = next(answers)
            run.answer(seat, option_id(option))
        else:
            run.skip()
    assert (run.result, run.steps) == (outcome.result, outcome.steps)


@pytest.mark.parametrize("game", ["altered", "shards"])
def test_simulated_games_with_the_same_ready_decks_are_compiled_once(game):
    series = Series(game, "duel", ("random", "random"))
    first, later = series.setup(0), series.setup(36)
    assert (first.decks, first.seed == later.seed) == (later.decks, False)
    assert series.engine.compile(first) is series.engine.compile(later)


@every_mode
def test_every_game_ends(game, mode):
    engine = registry.engine(game)
    for seats in mode.seats:
        for seed in range(5):
            outcome = play_out(engine, mode.setup(seed, seats), ["random"] * seats)
            assert set(outcome.result.winners) <= set(range(seats))


@pytest.mark.parametrize("game", GAMES)
def test_a_default_match_of_random_choices_takes_under_6000_steps_and_choices(game):
    engine = registry.engine(game)
    for seed in range(40):
        setup = engine.mode().setup(seed)
        outcome = play_out(engine, setup, ["random"] * setup.seats)
        assert outcome.steps + outcome.choices < 6000


@pytest.mark.parametrize("game", GAMES)
def test_each_phase_gives_a_step_in_the_order_of_the_rulebook(game):
    engine = registry.engine(game)
    frames = [frame for _, frame in pauses(engine, engine.mode().setup(14)) if frame]
    seen = [phase for phase, _ in groupby(frame.phase for frame in frames if frame.round == 1)]
    expected = [phase.name for phase in registry.spec(game).phases]
    assert [phase for phase in dict.fromkeys(seen) if phase in expected] == expected


@pytest.mark.parametrize("game", GAMES)
def test_a_spectator_sees_no_hand_or_deck(game):
    engine = registry.engine(game)
    for _, frame in pauses(engine, engine.mode().setup(15)):
        if frame and frame.round <= 2:
            seen = board_for(frame.board, ())
            assert not [z.key for z in seen.zones if z.key in ("hand", "deck") and z.pieces]


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_coaches_every_phase_and_cites_real_rules(game):
    phases = {phase.name for phase in registry.spec(game).phases}
    notes = guide(game).notes.keys()
    assert phases <= notes <= {SET_UP, *phases, *registry.rulebook(game).rules}


@pytest.mark.parametrize(
    ("game", "scenario"),
    [
        pytest.param(game, scenario, id=f"{game}-{scenario.id}")
        for game in GAMES
        for scenario in scenarios(game).values()
    ],
)
def test_scenario(game, scenario):
    playback = play_scenario(registry.engine(game), scenario)
    assert scenario.expect != type(scenario.expect)(), "it expects nothing"
    assert list(mismatches(scenario.expect, playback)) == []
    cited = {*scenario.rules, *(frame.rule for frame in playback.frames)}
    assert cited <= registry.rulebook(game).rules.keys()
