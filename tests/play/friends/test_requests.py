"""Conceding, taking back and rematches."""

import pytest

from games.engine.chunks import CHUNK_STEPS
from play.models import Match
from tests.play.friends.company import begin, look, move, mover, page_of, post

pytestmark = pytest.mark.slow


def table_of(match):
    return match["step"], match["board"], match["choice"]


def test_conceding_a_duel_gives_the_other_the_win(duel, ana, ben):
    stale = look(ben, duel)["version"]
    move(duel, ana, ben)
    assert ben.api("POST", f"{duel}concede/", {"version": stale}).status_code == 409
    result = post(ben, duel, "concede").json()["result"]
    assert (result["winners"], result["reason"]) == ([0], "Ben conceded.")
    assert look(ana, duel)["waiting_for"] == []
    assert post(ana, duel, "concede").status_code == post(ana, duel, "advance").status_code == 400


def test_a_bot_plays_on_for_one_of_three_who_concedes(ana, ben, cy):
    path = begin(ana, ben, cy, game="tbdtcg")
    quitter = mover(path, ana, ben, cy)
    after = post(quitter, path, "concede").json()
    assert (after["result"], after["choice"], after["conceded"]) == (None, None, [after["seat"]])
    second, last = (each for each in (ana, ben, cy) if each is not quitter)
    move(path, second, last)
    assert post(second, path, "concede").json()["result"]["winners"] == [look(last, path)["seat"]]


def test_a_team_has_lost_when_all_of_it_has_conceded(ana, ben):
    path = begin(ana, ben, game="shards", mode="boss")
    assert post(ana, path, "concede").json()["result"] is None
    assert post(ben, path, "concede").json()["result"]["winners"] == []


def test_a_move_is_taken_back_once_the_other_allows_it(duel, ana, ben):
    active = mover(duel, ana, ben)
    other, before = ben if active is ana else ana, look(active, duel)
    assert post(active, duel, "take-back").status_code == 400
    move(duel, active)
    assert post(active, duel, "take-back").json()["request"]["state"] == "open"
    assert "Allow a take-back?" in other.get("/play/").text
    assert post(active, duel, "reply", agree=True).json()["request"]["state"] == "open"
    assert post(other, duel, "reply", agree=True).json()["request"]["state"] == "agreed"
    assert table_of(look(active, duel)) == table_of(before)


def test_a_refusal_or_a_move_ends_the_request(duel, ana, ben):
    active = move(duel, ana, ben)
    other, before = ben if active is ana else ana, look(active, duel)
    post(active, duel, "take-back")
    shown = look(other, duel)["version"]
    assert post(other, duel, "reply", agree=False).json()["request"]["state"] == "refused"
    assert table_of(look(active, duel)) == table_of(before)
    post(active, duel, "take-back")
    assert other.api("POST", f"{duel}reply/", {"version": shown, "agree": True}).status_code == 400
    move(duel, active)
    assert post(other, duel, "reply", agree=True).status_code == 400


def test_every_other_player_must_allow_it(ana, ben, cy):
    path = begin(ana, ben, cy, game="tbdtcg")
    active = move(path, ana, ben, cy)
    second, last = (each for each in (ana, ben, cy) if each is not active)
    post(active, path, "take-back")
    assert post(second, path, "reply", agree=True).json()["request"]["state"] == "open"
    assert post(last, path, "reply", agree=True).json()["request"]["state"] == "agreed"


def test_a_take_back_across_chunks_leaves_a_history_that_goes_on(duel, ana, ben):
    while (before := look(active := mover(duel, ana, ben), duel))["last_step"] < CHUNK_STEPS - 8:
        move(duel, active, pick=-1 if before["step"]["round"] else 0)
    other = ben if active is ana else ana
    for pick in (-1, 0):
        while look(ana, duel)["last_step"] < CHUNK_STEPS + 2:
            move(duel, ana, ben, pick=pick)
        log = ana.get(f"/api/v1/{duel}log/?page_size=200").json()["results"]
        assert [line["index"] for line in log] == list(range(len(log)))
        assert "Ask to take it back" in active.get(f"{page_of(duel)}take-back/").text
        assert post(active, duel, "take-back", step=before["last_step"]).status_code == 200
        post(other, duel, "reply", agree=True)
        assert look(active, duel)["last_step"] == before["last_step"]
        assert not Match.objects.get().chunks.exists()


def test_a_rematch_starts_when_both_want_it(duel, ana, ben):
    assert post(ben, duel, "rematch").status_code == 400
    post(ben, duel, "concede")
    assert post(ben, duel, "rematch").json()["request"]["match"] is None
    assert "Rematch?" in ana.get("/play/").text
    new = post(ana, duel, "rematch").json()["request"]["match"]
    assert post(ben, duel, "rematch").json()["request"]["match"] == new
    again = look(ben, f"matches/{new}/")
    assert (again["seat"], again["names"], again["result"]) == (1, ["Ana", "Ben"], None)
    assert again["waiting_for"]
    assert Match.objects.count() == 2
