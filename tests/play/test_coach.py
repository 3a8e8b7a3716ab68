import json
import zipfile
from io import BytesIO

import pytest

from cardsite.accounts.personal_data import delete_account, download
from play.coach import asking, hints
from play.coach.chart import chart
from play.coach.models import Advice
from play.coach.reviews import Mistake, Point, review_slice
from play.models import Match
from play.playtests.runner import run_queue
from rules.library import get_game
from tests.play.matches import advance, play_on, start

HTMX = {"HTTP_HX_REQUEST": "true"}


def at_a_choice(visitor, **given):
    return play_on(visitor, start(visitor, "shards", seed=1, **given), 0)


def ask(visitor, match, kind, **body):
    body = {"version": match["version"]} if kind == "hint" else body
    return visitor.api("POST", f"matches/{match['id']}/{kind}/", body)


def read(visitor, match, kind):
    return visitor.api("GET", f"matches/{match['id']}/{kind}/")


def thrown_away(visitor, turns):
    """The player ends each turn without playing a card, and then concedes."""
    match = at_a_choice(visitor)
    for _ in range(turns):
        option = match["choice"]["options"][-1]["id"]
        match = advance(visitor, match, option=option, until="choice").json()
    Match.objects.filter(pk=match["id"]).update(result={"winners": [1], "reason": "Conceded."})
    return match


def test_a_hint_ranks_offered_options_each_with_a_chance_and_a_rule(as_owner, wakings):
    match = at_a_choice(as_owner)
    asked = ask(as_owner, match, "hint")
    assert (asked.status_code, asked.json()["state"], len(wakings)) == (202, "thinking", 1)
    run_queue()
    hint = read(as_owner, match, "hint").json()
    offered = {option["id"]: option["label"] for option in match["choice"]["options"]}
    chances = [option["chance"] for option in hint["options"]]
    assert len(chances) == 3
    assert 1 > chances[0] >= chances[1] >= chances[2] > 0
    assert all(offered[option["id"]] == option["label"] for option in hint["options"])
    assert all(get_game("shards").rule(option["rule"]) for option in hint["options"])
    assert hint["options"][0]["id"] != "end"
    assert "a bot estimates" in hint["note"]
    assert ask(as_owner, match, "hint").json() == hint


def test_a_hint_lasts_until_the_match_moves_on(as_owner):
    match = at_a_choice(as_owner)
    ask(as_owner, match, "hint")
    play_on(as_owner, match, 1)
    run_queue()
    assert read(as_owner, match, "hint").status_code == 404
    assert ask(as_owner, match, "hint").status_code == 409


def test_a_hint_outlasts_the_experts_sealed_answer(as_owner):
    destinies = {"chapter": 5, "masters": "random"}
    match = at_a_choice(as_owner, players=["human", "expert"], options=destinies)
    assert sorted(match["waiting_for"]) == [0, 1]
    ask(as_owner, match, "hint")
    run_queue()
    assert Match.objects.get().version > match["version"]
    assert read(as_owner, match, "hint").json()["options"]
    page = as_owner.post(f"{match['url']}hint/", {"version": match["version"]}, **HTMX)
    assert "data-hinted" in page.text


def test_no_hint_while_people_play_each_other_but_a_team_may_ask(as_owner):
    refused = ask(as_owner, at_a_choice(as_owner, players=["human", "human"]), "hint")
    assert refused.status_code == 400
    assert refused.json()["detail"] == "There are no hints while people play each other."
    team = at_a_choice(as_owner, mode="boss", players=["human", "human"])
    assert ask(as_owner, team, "hint").status_code == 202


def test_a_shared_link_gives_no_advice(as_owner, as_other):
    match = at_a_choice(as_owner)
    Match.objects.update(shared=True)
    ask(as_owner, match, "hint")
    for kind in ("hint", "review"):
        assert ask(as_other, match, kind).status_code == 404
        assert read(as_other, match, kind).status_code == 404
        assert as_other.get(f"{match['url']}{kind}/").status_code == 404


def test_a_hint_works_without_javascript_and_its_poll_is_one_query(
    as_owner, django_assert_num_queries
):
    match = at_a_choice(as_owner)
    url = as_owner.post(f"{match['url']}hint/", {"version": match["version"]}).url
    assert "Show the hint" in as_owner.get(url).text
    poll = f"{url}&poll={Advice.objects.get().pk}"
    with django_assert_num_queries(1):
        assert as_owner.get(poll, **HTMX).status_code == 204
    run_queue()
    assert as_owner.get(url).text.count('name="option"') == 3
    assert "data-hinted" in as_owner.get(poll, **HTMX).text


def test_a_hint_that_breaks_says_so_and_can_be_asked_for_again(as_owner, monkeypatch):
    match = at_a_choice(as_owner)
    ask(as_owner, match, "hint")
    monkeypatch.setattr(hints, "hints", lambda *_: 1 / 0)
    run_queue()
    assert read(as_owner, match, "hint").json()["error"] == asking.FAILED
    assert ask(as_owner, match, "hint").json()["state"] == "thinking"


def test_only_a_finished_match_and_a_seat_of_ones_own_can_be_reviewed(as_owner):
    refused = ask(as_owner, at_a_choice(as_owner), "review")
    assert refused.json()["detail"] == "A match can be reviewed once it has ended."
    assert ask(as_owner, thrown_away(as_owner, 0), "review", seat=1).status_code == 400


def test_reviews_running_at_once_are_limited_and_go_with_the_account(as_owner, owner, monkeypatch):
    monkeypatch.setattr(asking, "REVIEWS_RUNNING_A_USER", 1)
    first, second = thrown_away(as_owner, 0), thrown_away(as_owner, 0)
    statuses = [ask(as_owner, match, "review").status_code for match in (first, second, first)]
    assert statuses == [202, 429, 202]
    run_queue()
    assert "Nothing to review" in as_owner.get(f"{first['url']}review/").text
    delete_account(owner)
    assert not Advice.objects.exists()


@pytest.mark.slow
def test_a_review_charts_each_turn_and_marks_the_three_costliest_choices(as_owner, owner):
    match = thrown_away(as_owner, 4)
    url = as_owner.post(f"{match['url']}review/").url
    assert "going through" in as_owner.get(url).text
    run_queue()
    review = read(as_owner, match, "review").json()
    assert [turn["round"] for turn in review["turns"]] == [0, 1, 2, 3]
    assert review["turns"][0]["chance"] > review["turns"][-1]["chance"]
    costs = [each["better_chance"] - each["taken_chance"] for each in review["mistakes"]]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] > 0.019
    page = as_owner.get(url).text
    assert page.count("<circle") == page.count("Replay from here") == 3
    assert "a bot&#x27;s estimates" in page
    step = review["mistakes"][0]["step"]
    replay = as_owner.api("POST", f"matches/{match['id']}/branch/", {"step": step}).json()
    assert review["mistakes"][0]["better"] in [o["label"] for o in replay["choice"]["options"]]
    files = zipfile.ZipFile(BytesIO(b"".join(download(owner).streaming_content)))
    name = next(name for name in files.namelist() if match["id"] in name)
    assert json.loads(files.read(name))["reviews"] == [review]


@pytest.mark.slow
def test_a_review_is_the_same_however_it_is_sliced(as_owner):
    whole, sliced = thrown_away(as_owner, 2), thrown_away(as_owner, 2)
    ask(as_owner, whole, "review")
    run_queue()
    ask(as_owner, sliced, "review")
    while advice := Advice.objects.filter(due__isnull=False).first():
        review_slice(advice, seconds=0)
    assert read(as_owner, sliced, "review").json() == read(as_owner, whole, "review").json()


def test_the_chart_ends_at_the_result_and_keeps_marks_of_one_turn_apart():
    points = [Point(3, 0, 0, 0.5), Point(9, 1, 1, 0.75)]
    mistakes = [Mistake(step, 1, 1, "", "", "", 0, "", 0) for step in (9, 11)]
    drawn = chart(points, mistakes, won=False)
    assert drawn["line"] == "0.00,50.0 50.00,25.0 100.00,100.0"
    assert drawn["rounds"] == [{"number": 1, "x": "50.00"}]
    assert [(mark["x"], mark["lift"]) for mark in drawn["marks"]] == [("50.00", 0), ("50.00", 22)]
