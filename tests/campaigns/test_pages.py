from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from tests.campaigns.conftest import FilledIn


def queries(visitor, url):
    with CaptureQueriesContext(connection) as captured:
        visitor.get(url)
    return [query["sql"] for query in captured]


def test_a_newcomer_starts_a_campaign_without_signing_up(stranger):
    form = {"name": "<b>Us</b>", "players": "Ana, Bo"}
    page = stranger.post("/campaigns/new/shards/saga/", form, follow=True).text
    assert "&lt;b&gt;Us" in page
    assert "<b>Us" not in page
    assert Campaign.objects.get().players == ["Ana", "Bo"]


def test_a_refused_start_keeps_what_was_typed(stranger):
    answer = stranger.post("/campaigns/new/shards/saga/", {"name": "Us", "players": "Ana\nana"})
    assert answer.status_code == 422
    assert "already a player named Ana" in answer.text
    assert "Ana\nana</textarea>" in answer.text


def test_every_entry_survives_its_correction_form_unchanged(busy):
    for table in busy:
        before = table.state
        for entry in (each for each in before["entries"] if each["status"] == "counts"):
            url = f"{table.url}entries/{entry['id']}/"
            answer = table.visitor.post(url, FilledIn(table.visitor.get(url)).fields)
            assert answer.status_code == 302, entry
        after = table.refresh()
        assert after["version"] > before["version"]
        assert [each | {"corrected": 0} for each in after["entries"]] == [
            each | {"corrected": 0} for each in before["entries"]
        ]


def test_a_deck_change_is_typed_and_tapped(shadow):
    shadow.post(
        "record/deck-change/",
        player="Bo",
        add="2x Kiln Drone\nOdd Gift",
        remove=["0:CRYSTAL", "4:CRYSTAL"],
    )
    [entry] = shadow.refresh()["entries"]
    assert entry["summary"] == "Bo’s starting deck: add 2 Kiln Drone and Odd Gift; remove 2 Crystal"


def test_a_form_or_a_tap_that_is_sent_twice_records_once(saga):
    for _ in range(2):
        assert saga.post("record/game/", winner="Ana", chapter=1).status_code == 302
    saga.refresh()
    for _ in range(2):
        assert saga.post("record/rename/", player="Ana", name="Anna").status_code == 302
        assert saga.post("tap/", skip=1).status_code == 302
    assert [entry["kind"] for entry in saga.refresh()["entries"]] == ["game", "rename", "skip"]


def test_a_conflict_keeps_what_was_typed_and_shows_what_came_first(saga):
    saga.send("game", winner="Bo", objectives=["fast-play"])
    answer = saga.post("record/game/", winner="Ana", chapter=1, objectives="fast-play", note="Epic")
    assert answer.status_code == 409
    assert "Bo won a Chapter 1 game" in answer.text

    saga.visitor.post(f"{saga.url}record/game/", FilledIn(answer).fields)
    mine = saga.refresh()["entries"][1]
    assert (mine["winner"], mine["objectives"], mine["note"]) == ("Ana", ["fast-play"], "Epic")


def test_notes_and_ticks_go_on_top_of_another_phones_entry(saga):
    saga.send("game", winner="Bo")
    saga.post("record/note/", text="Pizza")
    saga.post("tap/", objective="fast-play")
    assert [entry["kind"] for entry in saga.refresh()["entries"]] == ["game", "note", "objective"]


def test_two_phones_that_skip_one_chapter_skip_it_once(saga):
    saga.send("skip")
    saga.post("tap/", skip=1)
    assert saga.refresh()["progress"]["chapter"] == 2


def test_a_poll_is_empty_until_something_changes_and_never_writes(saga):
    url = f"{saga.url}?seen={saga.visitor.get(saga.url).context['stamp']}"
    assert saga.visitor.get(url).status_code == 204
    quiet = queries(saga.visitor, url)
    saga.add("note", text="News")
    assert "News" in saga.visitor.get(url).text
    assert len(quiet) == 3
    assert all(sql.startswith("SELECT") for sql in quiet + queries(saga.visitor, url))


def test_queries_dont_grow_with_the_log_or_the_list(saga, start):
    saga.add("note", text="The oldest")
    saga.visitor.get(saga.url)
    few = [len(queries(saga.visitor, url)) for url in (saga.url, "/campaigns/")]
    for number in range(35):
        saga.add("game", note=f"Game {number}")
    for _ in range(5):
        start("troopers", "league")
    assert [len(queries(saga.visitor, url)) for url in (saga.url, "/campaigns/")] == few
    assert "The oldest" not in saga.visitor.get(saga.url).text
    assert "The oldest" in saga.visitor.get(f"{saga.url}?page=2").text


def test_chapter_three_offers_its_side_quest_to_the_same_players(saga):
    saga.add("skip")
    saga.add("skip")
    url = f"/campaigns/new/shards/shadow-of-salvation/?of={saga.state['id']}"
    assert url in saga.visitor.get(saga.url).text
    quest = saga.visitor.post(url, saga.visitor.get(url).context["form"].initial).url
    assert quest in saga.visitor.get(saga.url).text
    assert Campaign.objects.get(side_quest_of=saga.state["id"]).players == ["Ana", "Bo"]


def test_a_games_navigation_leads_to_its_own_campaigns_first(stranger):
    assert 'href="/campaigns/?game=troopers"' in stranger.get("/troopers/").text
    page = stranger.get("/campaigns/?game=troopers").text
    assert page.index("/campaigns/new/troopers/") < page.index("/campaigns/new/shards/")


def test_names_are_split_by_commas_and_new_lines_together(stranger, league):
    stranger.post("/campaigns/new/shards/saga/", {"name": "Us", "players": "Ana, Bo\r\nCy,\nDi"})
    assert Campaign.objects.get(name="Us").players == ["Ana", "Bo", "Cy", "Di"]
    assert league.fill("record/player/", name="Di, ana").status_code == 422
    league.fill("record/player/", name="Di, Ed")
    assert league.state["players"] == ["Ana", "Bo", "Cy", "Di", "Ed"]


def test_a_campaigns_new_name_reaches_a_phone_that_polls(saga):
    url = f"{saga.url}?seen={saga.visitor.get(saga.url).context['stamp']}"
    saga.post("rename/", name="Fridays")
    assert 'data-name="Fridays"' in saga.visitor.get(url).text


def test_a_player_may_be_called_items(start):
    for slug in ("saga", "shadow-of-salvation"):
        assert "items" in start("shards", slug, ["items", "Bo"]).page()
