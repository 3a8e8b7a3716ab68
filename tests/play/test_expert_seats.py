import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from play.expert import moves, schedule
from play.expert.queues import Queue, Rota
from play.kits import BROKEN
from play.models import Match
from play.playtests import queue
from play.playtests.queue import wake_runner
from play.playtests.runner import run_queue
from play.stored import RETRY_AFTER
from tests.play.matches import advance, start


def waiting_for_the_expert(visitor):
    given = {"players": ["expert", "human"], "seed": 1, "options": {"first": "1"}}
    match = advance(visitor, start(visitor, "shards", **given), until="choice").json()
    assert match["choice"] is None
    return match


def read(visitor, match):
    return visitor.api("GET", f"matches/{match['id']}/").json()


def matches_queue(work):
    return Queue(Match.objects.all(), "expert_due", "owner", work)


def test_the_expert_moves_in_the_background_and_never_in_a_request(as_owner, wakings, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(moves.Search, "__init__", lambda *_: pytest.fail("It thought in a request"))
        match = waiting_for_the_expert(as_owner)
    assert wakings
    run_queue()
    assert read(as_owner, match)["choice"]["seat"] == 1
    assert Match.objects.get().expert_due is None


def test_two_servers_that_take_one_turn_store_it_once(as_owner):
    match = waiting_for_the_expert(as_owner)
    for copy in (Match.objects.get(), Match.objects.get()):
        moves.make_moves(copy, seconds=60)
    assert read(as_owner, match)["version"] == match["version"] + 1


def test_a_turn_that_a_killed_server_took_is_taken_up_when_its_lease_ends(as_owner):
    match = waiting_for_the_expert(as_owner)
    assert Rota((matches_queue(lambda row: None),)).serve_one()
    run_queue()
    assert read(as_owner, match)["choice"] is None
    Match.objects.update(expert_due=timezone.now() - timedelta(seconds=1))
    run_queue()
    assert read(as_owner, match)["choice"]


def test_users_are_served_in_turn_however_many_matches_each_has(as_owner, as_other, owner, other):
    for visitor in (as_owner, as_owner, as_owner, as_other):
        waiting_for_the_expert(visitor)
    served = []
    rota = Rota((matches_queue(lambda match: served.append(match.owner)),))
    while rota.serve_one():
        pass
    assert served == [owner, other, owner, owner]


def test_moves_come_before_playtests_which_then_get_short_slices(as_owner):
    waiting_for_the_expert(as_owner)
    slices = []
    schedule.work(lambda seconds: bool(slices.append(seconds)), lambda: True, lingers=False)
    assert set(slices) == {schedule.SHORT_SLICE}


def test_the_quick_bot_stands_in_when_the_search_breaks(as_owner, monkeypatch, caplog):
    match = waiting_for_the_expert(as_owner)
    monkeypatch.setattr(moves.Search, "best", lambda search: 1 / 0)
    run_queue()
    assert read(as_owner, match)["choice"]["seat"] == 1
    assert "The expert failed" in caplog.text


def broken_in_the_experts_turn(visitor, monkeypatch):
    match = waiting_for_the_expert(visitor)
    with monkeypatch.context() as patch:
        patch.setattr(moves.Play, "go_on", lambda *_: 1 / 0)
        run_queue()
    return match


def test_a_match_whose_rules_break_leaves_the_queue_and_says_so(as_owner, monkeypatch, caplog):
    match = broken_in_the_experts_turn(as_owner, monkeypatch)
    assert "ZeroDivisionError" in caplog.text
    polled = as_owner.api("GET", f"matches/{match['id']}/?version={match['version']}").json()
    assert (polled["stopped"], polled["waiting_for"]) == (BROKEN, [])
    assert polled["last_step"] == match["last_step"]
    page = as_owner.get(match["url"]).text
    assert "A bug in Cardsite" in page
    assert "is thinking" not in page
    assert Match.objects.get().expert_due is None


def test_a_broken_match_is_tried_again_when_it_is_opened_later(as_owner, monkeypatch):
    match = broken_in_the_experts_turn(as_owner, monkeypatch)
    Match.objects.update(updated=timezone.now() - RETRY_AFTER)
    read(as_owner, match)
    run_queue()
    mended = read(as_owner, match)
    assert (mended["stopped"], mended["choice"]["seat"]) == (None, 1)


def test_matches_without_people_dont_crowd_out_playtests(as_owner, monkeypatch):
    for _ in range(3):
        advance(as_owner, start(as_owner, "shards", players=["expert"] * 2), until="choice")
    done = []
    monkeypatch.setattr(schedule, "make_moves", lambda *_: done.append("match"))
    schedule.work(lambda _: bool(done.append("playtest")), lambda: True, lingers=False)
    assert done[:6] == ["match", "playtest"] * 3


def test_polls_start_one_thread_which_takes_over_when_another_runner_ends(monkeypatch):
    launches = []

    def launch(*_, **__):
        launches.append(1)
        return subprocess.CompletedProcess([], 0)

    monkeypatch.setattr(queue.subprocess, "run", launch)
    monkeypatch.setattr(queue, "LAUNCH_SECONDS", 30)
    with queue.runner_lock():
        for _ in range(5):
            wake_runner()
            assert not queue._launching.acquire(timeout=0.01)
    with queue._launching:
        assert launches == [1]
