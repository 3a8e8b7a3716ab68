from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from events import recording
from tests.events.night import Night
from tests.things import call


def table(event, round=1):
    found = event["rounds"][round - 1]["tables"][0]
    return found["winner"], found["status"]


def points(event):
    return {row["player"]: row["points"] for row in event["standings"]}


def test_one_report_counts_and_a_disagreement_goes_to_the_organiser(duel):
    duel.report(1, by=1)
    seen = duel.look(by=2)
    assert (table(seen), points(seen)) == ((1, "reported"), {1: 3, 2: 0})
    seen = duel.report(2, by=2)
    assert (table(seen), points(seen)) == ((None, "disputed"), {1: 0, 2: 0})
    assert "Ana says Ana won. Bo says Bo won." in duel.phones[0].get(duel.url).text
    assert duel.pair(expect=400)["detail"] == "Round 1 still needs a result from table 1."
    assert table(duel.report(2)) == (2, "ruled")
    assert "organiser has set" in duel.report(1, by=1, expect=400)["detail"]
    assert table(duel.report(2, by=2)) == (2, "ruled")


def test_a_player_mends_their_own_slip_and_a_repeat_changes_nothing(duel):
    duel.report(1, by=1)
    duel.report(2, by=2)
    seen = duel.report(2, by=1)
    assert table(seen) == (2, "confirmed")
    assert duel.report(2, by=1)["version"] == seen["version"]
    assert points(duel.report(None)) == {1: 1, 2: 1}
    assert points(duel.report(None, lost=True)) == {1: 0, 2: 0}


def test_a_table_can_be_sent_back_as_it_was_read(duel):
    read = duel.look()["rounds"][0]["tables"][0]
    assert table(duel.report(by=1, **read | {"winner": 2})) == (2, "reported")


def test_an_old_result_stands_against_an_objection_until_the_organiser_corrects_it(duel):
    duel.report(1, by=1)
    paired = duel.pair()["rounds"][1]
    assert table(duel.report(2, by=2)) == (1, "disputed")
    seen = duel.report(2)
    assert (points(seen), seen["rounds"][1]) == ({1: 0, 2: 3}, paired)


def test_a_player_writes_no_other_table_and_nothing_of_the_organisers(as_owner):
    night = Night(as_owner, 4)
    (one, _), (other, _) = (each["players"] for each in night.pair()["rounds"][0]["tables"])
    before = night.look()["version"]
    night.report(other, by=one, table=2, expect=403)
    page = {"round": 1, "table": 2, "result": other}
    assert night.phones[one].post(f"{night.url}result/", page).status_code == 403
    night.report(other, by=one, table=1, expect=400)
    night.pair(by=one, expect=403)
    night.act("drop", by=one, player=other, expect=403)
    night.act("lists", by=one, open=True, expect=403)
    night.post("players", one, 403, name="Zed")
    assert night.look()["version"] == before


@pytest.mark.slow
def test_a_result_for_a_pairing_that_was_swapped_meanwhile_is_refused(as_owner):
    night = Night(as_owner, 4)
    (a, b), (c, d) = (each["players"] for each in night.pair()["rounds"][0]["tables"])
    swapped = night.act("swap", round=1, player=b, other=c)["rounds"][0]["tables"]
    assert [each["players"] for each in swapped] == [[a, c], [b, d]]
    assert "pairings have changed" in night.report(a, by=a, players=[a, b], expect=400)["detail"]
    night.report(a, by=a)
    assert "has a result" in night.act("swap", round=1, player=c, other=d, expect=400)["detail"]


@pytest.mark.slow
def test_scores_in_a_best_of_three_must_fit_and_agree(duel):
    duel.report(1, by=1, games=[1, 2], expect=400)
    duel.report(1, by=1, games=[2, 1])
    assert duel.report(1, by=2)["rounds"][0]["tables"][0]["games"] == [2, 1]
    assert table(duel.report(1, by=2, games=[2, 0])) == (None, "disputed")


@pytest.mark.slow
def test_a_player_cannot_fill_the_log(duel, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BY_A_PLAYER", 2)
    duel.report(1, by=1)
    assert "too many changes" in duel.report(2, by=1, expect=400)["detail"]
    assert table(duel.report(1, by=2)) == (1, "confirmed")


def at_once(jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.slow
def test_everyone_joining_and_every_table_reporting_at_once_loses_nothing(site):
    organiser, guests = site.guest(), [site.guest() for _ in range(32)]
    event = call(organiser, "POST", "events/", {"game": "altered", "name": "Rush"})
    path, joining = f"events/{event['id']}/", {"key": event["key"], "name": "Sam"}
    joined = at_once([lambda g=g: call(g, "POST", "events/join/", joining) for g in guests])
    phones = {answer["you"]: guest for answer, guest in zip(joined, guests, strict=True)}
    event = call(organiser, "GET", path)
    assert len(phones) == len({player["name"] for player in event["players"]}) == 32
    for number in (1, 2):
        asked = {"version": event["version"]}
        taps = at_once([lambda a=asked: organiser.post(f"/api/v1/{path}rounds/", json=a)] * 2)
        assert sorted(tap.status_code for tap in taps) == [200, 409]
        tables = call(organiser, "GET", path)["rounds"][number - 1]["tables"]
        reports = [
            (phones[player], {"round": number, "table": t["number"], "winner": max(t["players"])})
            for t in tables
            for player in t["players"]
        ]
        at_once([lambda p=p, r=r: call(p, "POST", f"{path}results/", r) for p, r in reports])
        event = call(organiser, "GET", path)
        assert [(t["winner"], t["status"]) for t in event["rounds"][-1]["tables"]] == [
            (max(t["players"]), "confirmed") for t in tables
        ]
    for client in (organiser, *guests):
        client.close()
