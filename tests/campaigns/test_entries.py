import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns import recording
from campaigns.entries import SHAPES
from campaigns.models import Campaign, Record
from cardsite import limits
from rules.library import get_game


def test_every_campaign_starts_without_names_and_takes_a_note(as_owner, start):
    games = as_owner.api("GET", "games/").json()["results"]
    offered = [(game["slug"], each["slug"]) for game in games for each in game["campaigns"]]
    assert len(offered) == 8
    for game, slug in offered:
        table = start(game, slug, [])
        assert len(table.state["players"]) == (1 if slug == "missions" else 2)
        table.add("note", text=" Hello\x00 ", date="2026-02-03")
        [entry] = table.refresh()["entries"]
        assert (entry["text"], entry["date"], table.state["version"]) == ("Hello", "2026-02-03", 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "chess"}, "There is no game 'chess'"),
        ({"campaign": "missions"}, "It has saga, shadow-of-salvation and league"),
        ({"players": ["Zoë", "ZOE"]}, "already a player named Zoë"),
        ({"players": list("ABCDEFG")}, "at most 6 players"),
    ],
)
def test_a_campaign_that_cant_start_says_why(as_owner, change, message):
    answer = as_owner.api("POST", "campaigns/", {"game": "shards", "campaign": "saga"} | change)
    assert (answer.status_code, Campaign.objects.count()) == (400, 0)
    assert message in answer.json()["detail"]


def test_sealed_chapters_are_hidden_everywhere(saga):
    saga.add("game", winner="Ana")
    pages = [
        "",
        "record/game/",
        "record/objective/",
        "record/edit-objective/?objective=warp",
        "export/",
    ]
    shown = json.dumps(saga.state) + "".join(saga.visitor.get(saga.url + p).text for p in pages)
    for secret in ("Relic", "Warp", "Ingeminex", "Destin", "Salvation"):
        assert secret not in shown
    assert saga.progress["chapters"][1] == {"number": 2, "status": "sealed"}
    assert saga.refusal("objective", objective="warp") == saga.refusal("objective", objective="x")


def test_taking_back_an_old_entry_flags_what_built_on_it_until_it_is_put_back(saga):
    skipped = saga.add("skip")
    saga.add("game", winner="Ana", objectives=["recruit-relic"])
    saga.add("note", text="Still true.")
    before = saga.progress

    saga.add("retraction", entry=skipped)
    assert saga.statuses == ["taken_back", "flagged", "counts"]
    assert saga.state["entries"][1]["problem"] == "Chapter 2 isn't open at this point."
    assert (saga.progress["chapter"], saga.progress["flagged"]) == (1, 1)

    saga.add("restoration", entry=skipped)
    assert saga.progress == before
    assert Record.objects.count() == 5


def test_a_correction_is_judged_at_the_entrys_own_place(saga):
    game = saga.add("game", winner="Ana")
    saga.add("player", name="Cy")
    assert "“Cy” isn't among" in saga.refusal("correction", entry=game, changes={"winner": "Cy"})
    assert "kind" in saga.refusal("correction", entry=game, changes={"kind": "note"})
    saga.correct(game, winner="Bo", date="2025-01-01")
    first = saga.state["entries"][0]
    assert (first["id"], first["winner"], first["corrected"]) == (game, "Bo", True)


def test_the_group_edits_our_objectives_but_not_the_publishers(saga):
    assert "publisher" in saga.refusal("edit-objective", objective="three-champions", text="Easy")
    saga.add("edit-objective", objective="fast-play", text="Win by 20 Health.")
    saga.add("edit-objective", objective="mastery-20", text="")
    saga.add("add-objective", text="Bring cake.")
    goals = saga.progress["chapters"][0]["objectives"]
    assert [(goal["source"], goal["text"]) for goal in goals[1:]] == [
        ("group", "Win by 20 Health."),
        ("group", "Bring cake."),
    ]
    saga.add("game", objectives=[goal["id"] for goal in goals])
    assert saga.progress["chapter"] == 2


def test_opening_everything_keeps_wins_for_chapter_five_and_for_the_player(saga):
    saga.add("open-all")
    assert [each["status"] for each in saga.progress["chapters"]] == ["skipped"] * 4 + ["current"]
    saga.add("game", winner="Ana", chapter=2)
    saga.add("game", winner="ana")
    saga.add("rename", player="Ana", name="Anna")
    assert saga.progress["wins"] == {"Anna": 1, "Bo": 0}


def test_missions_go_in_order_and_reward_once(missions):
    assert (
        missions.refusal("attempt", mission="1.3", result="won")
        == "Mission 1.1 has to be won before 1.3."
    )
    missions.add("attempt", result="won")
    deck = missions.progress["deck"]
    missions.add("attempt", mission="1.1", result="won")
    assert (missions.progress["deck"], missions.progress["save_point"]) == (deck, "1.2")
    assert "has 1 of Doc" in missions.refusal("deck-change", remove={"doc": 2})


def test_a_players_mission_replaces_a_practice_one_and_sorts_by_number(missions):
    for number in ("1.10", "1.2", "1.4"):
        missions.add("mission", number=number, name="From the book")
    [era] = missions.progress["eras"]
    assert [(each["number"], each["source"]) for each in era["missions"]] == [
        *(("1.1", "publisher"), ("1.2", "group"), ("1.3", "ours")),
        *(("1.4", "group"), ("1.10", "group")),
    ]
    assert "already" in missions.refusal("mission", number="1.1", name="Again")


def test_a_tie_on_points_goes_to_whoever_won_between_the_two(league):
    league.add("result", players=["Ana", "Cy"], winners=["Ana"])
    league.add("result", players=["Ana", "Bo"], winners=["Bo"])
    league.add("leave", player="Cy")
    rows = league.progress["standings"]
    assert [(row["place"], row["player"]) for row in rows] == [(1, "Bo"), (2, "Ana"), (3, "Cy")]
    assert "those who played" in league.refusal("result", players=["Ana"], winners=["Bo"])


def test_a_long_list_is_refused_before_its_items_are_read(league):
    assert "players has more than 40 items" in league.refusal("result", players=[7] * 41)


def test_an_options_request_is_no_server_error(saga):
    assert saga.visitor.options(f"/api/v1/{saga.path}entries/").status_code in (200, 405)


def test_a_stale_write_gets_the_fresh_campaign(saga):
    assert saga.send("note", text="First").status_code == 201
    answer = saga.send("note", text="Second")
    assert (answer.status_code, answer.json()["version"]) == (409, 2)
    assert [entry["text"] for entry in answer.json()["entries"]] == ["First"]


def test_the_database_settles_a_race_between_two_who_read_the_same_version(saga):
    first, second = Campaign.objects.get(), Campaign.objects.get()
    recording.append(get_game("shards"), first, 1, {"kind": "note", "text": "First"}, "")
    with pytest.raises(recording.StaleError):
        recording.append(get_game("shards"), second, 1, {"kind": "note", "text": "Second"}, "")
    assert Record.objects.count() == 1


def test_a_full_log_refuses_entries_and_still_takes_amendments(saga, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_ENTRIES", 1)
    only = saga.add("note", text="One")
    assert saga.refusal("note", text="Two") == "A campaign's log may hold at most 1 entries."
    saga.correct(only, text="Uno")


@pytest.mark.slow
def test_odd_entries_are_refused_or_recorded_and_the_page_still_shows(busy):
    rng = random.Random(7)
    values = [None, True, -1, 1, 2, 10**30, 1.5, "", "\x00", "Ana", "won", "1.1", "x" * 6000]
    values += [[], ["Ana"], [[]], {}, {"": 1}, {"a": 99, " a": 99}, {"kind": []}, "0001-01-01"]
    for table in busy:
        for _ in range(60):
            kind = rng.choice(list(SHAPES))
            names = [*SHAPES[kind].__struct_fields__, *["changes"] * (kind == "correction")]
            fields = {
                name: rng.choice(values)
                for name in rng.sample(names, rng.randrange(len(names) + 1))
            }
            answer = table.send(kind, **fields)
            assert answer.status_code in (201, 400)
            table.state = answer.json() if answer.status_code == 201 else table.state
        assert table.visitor.get(table.url).status_code == 200


@pytest.mark.slow
def test_twenty_simultaneous_writers_lose_nothing_that_was_acknowledged(site):
    with site.guest() as owner:
        made = owner.post("/api/v1/campaigns/", json={"game": "shards", "campaign": "saga"}).json()
        path = f"/api/v1/campaigns/{made['id']}/"
        key = owner.post(f"{path}links/", json={"role": "edit"}).json()["key"]
        writers = [site.guest() for _ in range(20)]

        def write(number):
            acknowledged, conflicts, version = {}, 0, 1
            with writers[number] as writer:
                writer.post("/api/v1/campaigns/join/", json={"key": key}).raise_for_status()
                while len(acknowledged) < 2:
                    text = f"{number}.{len(acknowledged)}"
                    note = {"version": version, "kind": "note", "text": text}
                    answer = writer.post(f"{path}entries/", json=note)
                    assert answer.status_code in (201, 409)
                    if answer.status_code == 201:
                        acknowledged[version] = text
                    conflicts += answer.status_code == 409
                    version = answer.json()["version"]
            return list(acknowledged.items()), conflicts

        with ThreadPoolExecutor(20) as pool:
            results = list(pool.map(write, range(20)))
        stored = [(entry["id"], entry["text"]) for entry in owner.get(path).json()["entries"]]
    assert len(stored) == 40
    assert stored == sorted(pair for pairs, _ in results for pair in pairs)
    assert sum(conflicts for _, conflicts in results) >= 19
