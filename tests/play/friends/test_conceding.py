"""Who wins by a concession, among teams and among more than two."""

import msgspec
import pytest

from games.engine.base import Result
from play.models import Match
from play.playing import Play
from tests.play.friends.company import begin, guest, invite, join, look, post
from tests.play.matches import start

pytestmark = pytest.mark.slow


def winners_after(player, path):
    result = post(player, path, "concede").json()["result"]
    return result and result["winners"]


def play_until_one_is_out():
    """Bots choose for everyone. Gives the seat that fell first."""
    play = Play.of(Match.objects.get())
    run = play.run
    while not (out := run.engine.eliminated(run.state)):
        choice = run.open_choices[0]
        play.answer(choice.seat, run.decide(choice, "bot", 0))
        play.go_on("choice")
    assert (len(out), run.result) == (1, None)
    play.save(play.match.version)
    return out[0]


def test_a_bot_doesnt_win_by_its_own_teammates_concession(ana):
    match = start(ana, "shards", mode="team-2v2")
    assert winners_after(ana, f"matches/{match['id']}/") == [1, 3]


def test_a_team_of_a_person_and_a_bot_loses_when_the_person_concedes(ana, ben):
    path = begin(
        ana, ben, game="shards", mode="team-2v2", players=["human", "friend", "bot", "bot"]
    )
    assert winners_after(ben, path) == [0, 2]


def test_a_team_plays_on_until_all_its_people_have_conceded(ana, ben, cy):
    match, dee = invite(ana, "shards", ["human", *["friend"] * 3], mode="team-2v2"), guest()
    for place, friend in enumerate((ben, cy, dee)):
        join(friend, match, place)
    path = f"matches/{match['id']}/"
    assert winners_after(ana, path) is None
    assert winners_after(cy, path) == [1, 3]


@pytest.mark.parametrize(("game", "mode"), [("shards", "free-for-all"), ("tbdtcg", "standard")])
def test_the_last_two_of_three_end_it_with_one_concession(ana, ben, cy, game, mode, monkeypatch):
    monkeypatch.setattr("play.starting.new_seed", lambda: 1)
    path, players = begin(ana, ben, cy, game=game, mode=mode), (ana, ben, cy)
    out = play_until_one_is_out()
    loser, winner = (seat for seat in range(3) if seat != out)
    assert winners_after(players[loser], path) == [winner]


def test_a_match_won_by_a_stand_in_says_why_nobody_wins(ana, ben, cy):
    path = begin(ana, ben, cy, game="tbdtcg")
    post(ana, path, "concede")
    play = Play.of(Match.objects.get())
    play.run.state.result = Result((0,), "Legitimacy ran out.")
    play.run._event = None
    play.save(play.match.version)
    result = msgspec.convert(look(ben, path)["result"], Result)
    assert result == Result((), "Legitimacy ran out. Ana had conceded, so nobody wins.")


def test_people_on_one_device_are_told_when_they_can_concede(ana, ben):
    path = begin(ana, ben, game="tbdtcg", players=["human", "human", "friend"])
    while choice := look(ana, path)["choice"]:
        post(ana, path, "advance", option=choice["options"][-1]["id"])
    assert "on your own turn" in post(ana, path, "concede").json()["detail"]
    assert post(ana, path, "concede", seat=1).json()["conceded"] == [1]


def test_a_match_that_was_called_off_shows_nobody_the_decks(ana, ben):
    match = invite(ana, "tbdtcg", ["human", "friend", "friend"])
    join(ben, match)
    path = f"matches/{match['id']}/"
    ana.api("DELETE", path)
    for route in ("branch", "review", "rematch"):
        assert post(ben, path, route, step=0).status_code == 400
    assert ben.get(f"/api/v1/{path}?seat=0").status_code == 400
