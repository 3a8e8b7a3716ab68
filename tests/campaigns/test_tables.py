"""A campaign opens one of the site's tables, and is offered its result."""

import time

from companions import hosting
from companions.models import Table
from tests.campaigns.conftest import joined, words
from tests.companions.conftest import Device


def opened(campaign, **fields):
    code = campaign.post("table/", **fields).url.split("/")[2]
    return Device(campaign.visitor, campaign.visitor.api("GET", f"tables/{code}/"))


def begin(host):
    time.sleep(0.002)  # a table keeps its times in milliseconds
    host.tap("start")


def finish(host, **result):
    """Gives the link that the table's banner shows."""
    host.tap("finish", **result)
    return hosting.result(Table.objects.get(code=host.code)).log_url


def test_a_saga_opens_a_table_and_logs_its_result_once_in_the_chapter_where_it_began(saga):
    saga.add("skip")
    host = opened(saga)
    assert (host.each("name"), "Thursdays: Chapter 2" in host.page) == (["Ana", "Bo"], True)
    assert f"Table {host.code} is open" in saga.page()
    begin(host)
    saga.add("skip")
    saga.add("rename", player="Bo", name="Bob")
    link = finish(host, winners=[2])
    assert ("Bo won." in saga.page(), len(saga.refresh()["entries"])) == (True, 3)

    saga.fill(link)
    assert saga.state["entries"][-1]["summary"] == "Bob won a Chapter 2 game"
    assert "Log the result" not in saga.page()
    assert "already in the log" in words(saga.visitor.get(link, follow=True))

    host.tap("lobby")
    begin(host)
    saga.fill(finish(host, winners=[1]))
    assert saga.state["entries"][-1]["summary"] == "Ana won a Chapter 3 game"


def test_other_phones_see_the_table_and_then_its_result(saga):
    editor = joined(saga, "edit")

    def polled(change):
        url = f"{saga.url}?seen={editor.get(saga.url).context['stamp']}"
        assert editor.get(url).status_code == 204
        return change(), words(editor.get(url))

    host, page = polled(lambda: opened(saga))
    assert "Go to the table" in page
    begin(host)
    assert "Log the result" in polled(lambda: finish(host, winners=[1]))[1]


def test_a_league_asks_who_plays(league):
    assert "Choose who plays" in league.post("table/").text
    assert "can't seat 3" in words(league.post("table/", choice=["Ana", "Bo", "Cy"]))
    host = opened(league, choice=["Ana", "Cy"])
    begin(host)
    league.fill(finish(host, what="draw"))
    assert league.state["entries"][0]["summary"] in ("Ana and Cy drew", "Cy and Ana drew")


def test_a_mission_at_a_table_is_played_with_real_cards(missions):
    host = opened(missions, choice="1.1")
    begin(host)
    missions.fill(finish(host, what="won"))
    assert missions.progress["eras"][0]["missions"][0]["reward_waits"]

    host = opened(missions, choice="1.1")
    begin(host)
    missions.fill(finish(host, what="lost"))
    assert missions.progress["eras"][0]["missions"][0]["attempts"] == ["won", "lost"]


def test_a_story_opens_a_cooperative_table(shadow):
    host = opened(shadow)
    begin(host)
    shadow.fill(finish(host, what="lost"), boss="Vox")
    assert shadow.state["entries"][0]["summary"] == "Lost to Vox"


def test_a_result_that_is_undone_or_dismissed_is_not_offered(saga):
    host = opened(saga)
    begin(host)
    link = finish(host, winners=[1])
    host.undo()
    assert "no longer has that result" in words(saga.visitor.get(link, follow=True))
    saga.visitor.post(finish(host, winners=[2]), {"dismiss": ""})
    assert "Log the result" not in saga.page()


def test_only_editors_get_the_code_and_others_at_the_table_are_told_who_can_log(saga, stranger):
    host, viewer = opened(saga), joined(saga, "view")
    assert host.code not in viewer.get(saga.url).text
    assert viewer.post(f"{saga.url}table/").status_code == 403
    begin(host)
    link = finish(host, winners=[1])
    for visitor in (viewer, stranger):
        assert "Only those who can edit the campaign" in visitor.get(link).text


def test_another_campaigns_result_is_not_taken(saga, start):
    host, second = opened(saga), start("shards", "saga")
    begin(host)
    link = finish(host, winners=[1]).replace(saga.url, second.url)
    assert second.visitor.get(link).url == second.url
