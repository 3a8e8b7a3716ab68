import json
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from games.engine import simulation
from games.engine.simulation import pairing
from tests.serving import Site


def simulate(capsys, *arguments):
    call_command("simulate", *arguments, "--json", "--workers", "1")
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("decks", "seats"), [("abcdef", 2), ("ab", 4), ("abc", 1)])
def test_every_seating_comes_up_once(decks, seats):
    seated = [tuple(pairing(decks, seats, number)) for number in range(len(decks) ** seats)]
    assert sorted(seated) == sorted(product(decks, repeat=seats))


@pytest.mark.slow
def test_the_command_needs_no_database_and_its_totals_ignore_the_cores(tmp_path, capsys):
    arguments = ("altered", "--games", "6", "--seed", "3")
    ran = Site(tmp_path, DATABASE_URL="").command("simulate", *arguments, "--json", "--workers", 2)
    totals = json.loads(ran.stdout)
    assert (totals["games"], totals["finished"], len(totals["wins"])) == (6, 6, 2)
    assert "6/6" in ran.stderr
    assert not list(tmp_path.glob("*.sqlite3"))
    assert simulate(capsys, *arguments) | {"seconds": 0} == totals | {"seconds": 0}


def test_players_set_the_seats_and_options_are_read(capsys):
    given = ("--mode", "free-for-all", "--option", "chapter=2", "--option", "auction=true")
    totals = simulate(capsys, "shards", "--games", "2", "--players", "random,random,bot", *given)
    assert (totals["finished"], len(totals["wins"])) == (2, 3)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--mode", "melee"], "no mode named melee"),
        (["--players", "bot"], "seats 2, not 1"),
        (["--players", "bot,human"], "bot or random"),
        (["--decks", "nope"], "has no deck nope"),
        (["--option", "last_day=soon"], "must be a number"),
        (["--games", "0"], "at least 1"),
    ],
)
def test_bad_arguments_name_their_cause(capsys, arguments, says):
    with pytest.raises(CommandError, match=says):
        simulate(capsys, "altered", *arguments)


def test_a_game_that_breaks_is_counted_and_its_seed_given(capsys, monkeypatch):
    monkeypatch.setattr(simulation, "play_out", lambda *arguments: 1 / 0)
    with pytest.raises(
        CommandError, match=r"2 of 2 games didn't finish\.\nGame 0, with match seed"
    ):
        simulate(capsys, "altered", "--games", "2")
    assert json.loads(capsys.readouterr().out)["finished"] == 0
