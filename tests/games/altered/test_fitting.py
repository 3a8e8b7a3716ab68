"""The script that fits the quick bot, and the results that its weights must keep."""

import subprocess

import msgspec
import pytest
from msgspec.structs import asdict, replace

from games.altered.engine.bot import decide
from games.altered.engine.weights import FITTED, FITTED_PATH, Weights
from games.altered.fitting.__main__ import main
from games.altered.fitting.decks import real_decks, starters
from games.altered.fitting.duels import from_git
from games.altered.fitting.fit import fit
from games.altered.fitting.measure import against, by_deck


@pytest.fixture
def released():
    try:
        return from_git("a45a6ba")
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("The released bot is read from the repository's history.")


def test_every_weight_has_been_fitted():
    assert msgspec.toml.decode(FITTED_PATH.read_bytes()).keys() == asdict(FITTED).keys()


def test_the_command_writes_weights_that_the_bot_can_read(tmp_path):
    main(["fit", "--games", "8", "--to", str(tmp_path / "weights.toml")])
    assert msgspec.toml.decode((tmp_path / "weights.toml").read_bytes(), type=Weights) != FITTED


def test_too_few_games_are_refused(capsys):
    with pytest.raises(SystemExit):
        main(["measure", "--games", "3"])
    assert "--games must be at least 40" in capsys.readouterr().err


def test_a_bot_draws_level_with_itself_as_each_deal_is_played_from_both_seats():
    assert against(decide, starters(), 8).share == 0.5


@pytest.mark.slow
def test_fitting_mends_a_bad_weight():
    stingy = replace(FITTED, enough_orbs=3.0, demand=0.01)
    *_, (games, mended) = fit(stingy, [starters()], nudges=80, rate=0.1, seed=1)
    assert games == 320
    assert mended.enough_orbs > 4


@pytest.mark.slow
def test_the_bot_beats_the_released_one_with_the_starters(released):
    rate = against(released, starters(), 400)
    assert rate.share - rate.margin > 0.7


@pytest.mark.slow
def test_the_bot_beats_the_released_one_with_real_decks(released, shared):
    rate = against(released, real_decks(shared / "data/altered"), 300)
    assert rate.share - rate.margin > 0.6


@pytest.mark.slow
def test_the_starters_are_no_further_apart_than_the_manual_says():
    rates = {name.split()[0]: rate.share for name, rate in by_deck(starters(), 1500).items()}
    assert all(0.35 < rates[name] < 0.65 for name in ("Axiom", "Muna")), rates
    assert all(0.25 < share < 0.75 for share in rates.values()), rates
