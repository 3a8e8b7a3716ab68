"""Seats in deletions, downloads, merges, pruning, and matches that other apps start."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from cardsite.accounts import guests, personal_data, pruning
from cardsite.accounts.models import User
from play.models import Match, Seat
from play.personal_data import files
from play.starting import Back, start_between
from rules.library import get_game
from tests.play.friends.company import look, post
from tests.serving import Site

pytestmark = pytest.mark.slow


def user_at(seat):
    return Seat.objects.get(number=seat).user


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_deleted_account_concedes_and_the_other_keeps_the_match(duel, ana, ben, leaver):
    personal_data.delete_account(user_at(leaver))
    stayer = (ana, ben)[1 - leaver]
    assert look(stayer, duel)["result"]["winners"] == [1 - leaver]
    assert "has left" in post(stayer, duel, "rematch").json()["detail"]
    personal_data.delete_account(user_at(1 - leaver))
    assert not Match.objects.exists()


def test_a_match_is_deleted_when_the_last_player_deletes_it(duel, ana, ben):
    ana.api("DELETE", duel)
    assert ana.api("GET", duel).status_code == 404
    assert look(ben, duel)["result"]["reason"] == "Ana conceded."
    ben.api("DELETE", duel)
    assert not Match.objects.exists()


def test_a_friends_download_has_the_match_as_they_saw_it(duel, ben):
    [(_, content)] = files(user_at(1))
    log = look(ben, f"{duel}log/")["results"]
    assert json.loads(content)["steps"] == log


def test_a_guest_keeps_their_seat_through_pruning_and_signing_in(duel, owner, as_owner):
    User.objects.update(date_joined=timezone.now() - timedelta(days=90))
    assert pruning.prune()["abandoned guest"] == 0
    guests.merge(user_at(1), owner)
    assert look(as_owner, duel)["seat"] == 1


@pytest.mark.parametrize("sealed", [False, True])
def test_another_app_seats_two_users_and_reads_the_outcome(owner, other, as_other, sealed):
    back = Back("Back to the event", "/events/1/?match={match}")
    match = start_between([owner, other], get_game("altered"), back=back, sealed=sealed)
    path = f"matches/{match.pk}/"
    post(as_other, path, "concede")
    assert Match.objects.get().outcome.winners == (0,)
    assert f"/events/1/?match={match.pk}" in as_other.get(match.get_absolute_url()).text
    answers = (
        as_other.get(f"/api/v1/{path}?seat=0"),
        as_other.api("POST", f"{path}branch/", {"step": 1}),
        post(as_other, path, "rematch"),
    )
    assert [each.status_code == 400 for each in answers] == [sealed] * 3


def test_seats_and_invitations_come_back_from_a_backup(tmp_path):
    with Site(tmp_path / "old", 1) as old:
        host, friend = old.guest(), old.guest()
        asked = {"game": "tbdtcg", "players": ["human", "friend", "friend"]}
        match = host.post("/api/v1/matches/", json=asked).json()
        first, second = ({"key": each["key"]} for each in match["invites"])
        friend.post("/api/v1/matches/join/", json=first)
        old.command("backup", tmp_path / "backup.zip", check=True)
    new = Site(tmp_path / "new", 1)
    new.command("restore", tmp_path / "backup.zip", check=True)
    with new:
        assert new.guest().post("/api/v1/matches/join/", json=first).status_code == 404
        assert new.guest().post("/api/v1/matches/join/", json=second).json()["started"]
        assert friend.get(f"{new.url}/api/v1/matches/{match['id']}/").json()["seat"] == 1
