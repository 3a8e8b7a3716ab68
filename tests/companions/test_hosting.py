import pytest

from companions import hosting
from companions.state import RefusedError
from games import registry
from rules.library import get_game
from tests.companions.conftest import Device


@pytest.fixture
def opened(owner, as_owner, time):
    def open_table(game="shards", players=("Ada", "Bo"), **more):
        table = hosting.open_for(
            owner,
            get_game(game),
            players,
            key="campaign x",
            title="Thursdays: Chapter 2",
            back="/campaigns/x/",
            log="/campaigns/x/tables/{table}/?result={result}",
            **more,
        )
        return Device(as_owner, as_owner.api("GET", f"tables/{table.code}/"))

    return open_table


def table():
    return hosting.opened_for("campaign x").get()


def test_phones_claim_the_named_seats(opened, stranger, as_other):
    host = opened(players=("Ada", "Bo", "Cy"), own_player="Ada")
    assert "I am Bo" in stranger.get(host.url).text
    assert "Thursdays: Chapter 2" in stranger.post(host.url, {"claim": 2}, follow=True).text
    assert host.invite(as_other, name="cy").table["seat"] == 3
    assert (host.table["seat"], host.table["host"], host.each("name")) == (
        1,
        True,
        ["Ada", "Bo", "Cy"],
    )


def test_the_result_names_players_as_the_campaign_does_and_the_banner_links_to_its_log(opened):
    host = opened()
    host.tap("start", seat=2)
    host.tap("edit_seat", seat=2, name="Bobby")
    assert hosting.result(table()) is None
    assert "Add to the campaign log" not in host.page
    host.tap("count", what="health", seat=1, amount=-50)
    result = hosting.result(table())
    assert (result.players, result.winners, result.verdict) == (("Bo", "Ada"), ("Bo",), "won")
    assert result.log_url == f"/campaigns/x/tables/{host.code}/?result={result.id}"
    assert f'href="{result.log_url}"' in host.page
    assert "Add to the campaign log" in host.page


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_games_table_reaches_a_result_that_can_be_undone(opened, slug):
    host = opened(slug, ("Ada", "Bo")[: registry.companion(slug)[0].most])
    host.tap("start")
    assert "Record the result" in host.page
    assert host.tap("finish", winners=[1])["status"] == "over"
    assert hosting.result(table()).winners == ("Ada",)
    assert "already has a result" in host.refusal("finish", what="draw")
    assert host.undo()["status"] == "playing"
    assert hosting.results(table()) == []


def test_a_result_needs_a_winner_and_a_loser_or_is_a_draw(opened):
    host = opened()
    host.tap("start")
    for winners in ([], [1, 2]):
        assert "Choose who won" in host.refusal("finish", 400, winners=winners)
    assert host.tap("finish", what="draw")["result"]["verdict"] == "draw"


def test_a_team_starts_level_and_wins_or_loses_together(opened):
    host = opened(mode="boss", options={"chapter": 3, "boss": "last-hour"})
    host.tap("start")
    assert host.each("mastery") == [0, 0]
    assert host.tap("count", what="health", seat=1, amount=-50)["status"] == "playing"
    host.tap("finish", what="won")
    assert hosting.result(table()).winners == ("Ada", "Bo")
    host.undo()
    host.tap("count", what="health", seat=2, amount=-50)
    result = hosting.result(table())
    assert (result.verdict, result.winners, result.cooperative) == ("lost", (), True)


def test_the_winner_going_home_does_not_change_the_result(opened, as_other):
    host = opened(own_player="Ada")
    bo = host.invite(as_other, seat=2)
    host.tap("start")
    host.tap("sit_out", seat=1)
    bo.leave()
    assert hosting.result(table()).winners == ("Bo",)


def test_a_lone_player_who_puts_the_table_away_has_not_lost(opened):
    host = opened("troopers", ("Ada",))
    host.tap("start")
    host.leave()
    assert hosting.result(table()) is None


def test_play_again_keeps_each_result_with_its_own_id_and_start(opened, time):
    host = opened()
    for winner in (1, 2):
        host.tap("start")
        time.passes(60)
        host.tap("finish", winners=[winner])
        host.tap("lobby")
    second, first = hosting.results(table())
    assert (first.winners, second.winners) == (("Ada",), ("Bo",))
    assert first.id != second.id
    assert (second.started - first.started).seconds == 60


def test_too_many_players_are_refused(opened):
    with pytest.raises(RefusedError, match="can't seat 3 players"):
        opened("altered", ("Ada", "Bo", "Cy"))
