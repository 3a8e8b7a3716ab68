"""The script that fits the quick bot, and the results that its weights must keep."""

import subprocess

import msgspec
import pytest
from msgspec.structs import asdict, replace

from games.altered.engine.bot import decide
from games.altered.engine.guide import guide_of
from games.altered.engine.weights import FITTED, FITTED_PATH, Weights, fitted
from games.altered.fitting.__main__ import main
from games.altered.fitting.decks import faction_of, real_decks, starters
from games.altered.fitting.duels import ENGINE, from_git
from games.altered.fitting.fit import fit
from games.altered.fitting.measure import against, by_deck


@pytest.fixture
def released():
    try:
        return from_git("a45a6ba")
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("The released bot is read from the repository's history.")


@pytest.mark.parametrize(
    "path", sorted(FITTED_PATH.parent.glob("weights*.toml")), ids=lambda path: path.name
)
def test_every_weight_has_been_fitted(path):
    written = msgspec.toml.decode(path.read_bytes())
    assert written.keys() == asdict(FITTED).keys()
    assert written["leanings"].keys() == asdict(FITTED.leanings).keys()


def test_a_deck_is_played_by_its_factions_weights_or_else_by_the_shared_ones():
    by_faction = {faction_of(deck): deck for deck in starters()}
    setup = ENGINE.mode().setup(1, 2, {}, (by_faction["yzmir"], by_faction["ordis"]))
    cards = ENGINE.compile(setup)
    players = ENGINE.start(setup, cards).players
    yzmir, ordis = (guide_of(cards.library, player).weights for player in players)
    assert yzmir == fitted("yzmir") != FITTED == ordis


@pytest.mark.parametrize("faction", [[], ["--faction", "lyra"]], ids=["shared", "one faction's"])
def test_the_command_writes_weights_that_the_bot_can_read(tmp_path, faction):
    main(["fit", "--games", "24", "--rate", "5", "--to", str(tmp_path / "weights.toml"), *faction])
    written = msgspec.toml.decode((tmp_path / "weights.toml").read_bytes(), type=Weights)
    assert written != fitted(*faction[1:])


def test_too_few_games_are_refused(capsys):
    with pytest.raises(SystemExit):
        main(["measure", "--games", "3"])
    assert "--games must be at least 40" in capsys.readouterr().err


def test_a_bot_draws_level_with_itself_as_each_deal_is_played_from_both_seats():
    assert against(decide, starters(), 8).share == 0.5


@pytest.mark.slow
def test_fitting_mends_a_bad_weight():
    stingy = replace(FITTED, enough_orbs=3.0, demand=0.01)
    *_, (games, mended) = fit(stingy, [starters()], nudges=64, rate=0.5, seed=1)
    assert games == 768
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
def test_each_starter_wins_35_to_65_percent_against_the_other_five():
    shares = {name: rate.share for name, rate in by_deck(starters(), 6000).items()}
    assert all(0.35 < share < 0.65 for share in shares.values()), shares
