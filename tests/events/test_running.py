from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from cardsite.accounts.models import User
from companions import tables
from decks.models import Deck
from play.models import Match
from tests.events.night import AXIOM, MUNA, Night
from tests.visitors import Visitor, signed_in


def test_a_solo_game_and_odd_settings_are_refused(as_owner):
    for asked, why in (
        ({"game": "troopers"}, "no two-player matches"),
        ({"format": "vintage"}, "has no format"),
        ({"cut": 5}, "$.cut"),
        ({"win": 0}, "A win must give more"),
    ):
        answer = as_owner.api("POST", "events/", {"game": "altered", **asked})
        assert (answer.status_code, why in answer.text) == (400, True)


def test_only_the_organiser_has_the_keys_and_a_stranger_finds_nothing(duel, as_other):
    assert not {"key", "join_url", "screen_url"} & duel.look(by=1).keys()
    assert duel.key not in duel.phones[1].get(f"{duel.url}players/").text
    assert as_other.api("GET", f"events/{duel.id}/").status_code == 404
    assert "give you your place back" in as_other.get(duel.url).text


def test_two_players_of_one_name_are_told_apart(as_owner):
    night = Night(as_owner, 1)
    assert [each["name"] for each in night.join(" ANA ").json()["players"]] == ["Ana", "ANA (2)"]
    refused = Visitor().post(f"/events/join/{night.key}/", {"name": "ána"})
    assert "If that player is you, ask the organiser" in refused.text


def test_an_organiser_who_joins_under_several_names_signs_each_of_them_up(as_owner):
    night = Night(as_owner, 1)
    seen = [
        as_owner.api("POST", "events/join/", {"key": night.key, "name": name}).json()
        for name in ("Bo", "Cy", "Bo", "Cy", "Ana")
    ]
    assert [each["you"] for each in seen] == [2, 3, 2, 3, 4]
    assert [each["name"] for each in seen[-1]["players"]] == ["Ana", "Bo", "Cy", "Ana (2)"]
    assert night.look()["you"] == 2


@pytest.mark.slow
def test_a_second_tap_pairs_nothing_and_an_early_round_can_be_taken_back(as_owner):
    night = Night(as_owner, 2, rounds=1)
    version = night.look()["version"]
    night.post("rounds", version=version)
    night.report(1)
    assert len(night.post("rounds", expect=409, version=version)["rounds"]) == 1
    as_owner.post(f"{night.url}pair/", {"round": 1, "extra": 1})
    assert "Every round has been played" in night.pair(expect=400)["detail"]
    as_owner.post(f"{night.url}pair/", {"round": 2, "extra": 1})
    assert len(night.act("unpair", round=2)["rounds"]) == 1
    night.act("unpair", round=2, expect=400)


@pytest.mark.slow
def test_a_latecomer_can_play_whoever_has_the_bye(as_owner):
    night = Night(as_owner, 3)
    [waiting] = night.pair()["rounds"][0]["tables"][1]["players"]
    night.join("Late")
    assert "Pair them now" in as_owner.get(night.url).text
    table = night.act("seat", round=1, player=4)["rounds"][0]["tables"][1]
    assert (table["players"], table["winner"]) == ([waiting, 4], None)
    night.join("Later")
    night.join("Latest")
    assert night.act("seat", round=1, player=6)["rounds"][0]["tables"][2]["players"] == [5, 6]


@pytest.mark.slow
def test_players_undo_their_own_drop_but_not_the_organisers(duel):
    assert duel.act("drop", by=1, player=1)["players"][0]["dropped"]
    assert not duel.act("return", by=1, player=1)["players"][0]["dropped"]
    duel.act("drop", player=1)
    duel.act("drop", by=1, player=1, expect=403)
    duel.act("return", by=1, player=1, expect=403)
    assert "Drop them" in duel.act("remove", player=1, expect=400)["detail"]


@pytest.mark.slow
def test_a_place_moves_to_a_new_phone_once_and_replaces_a_second_sign_up(duel):
    duel.join("Ana again")
    key, new = duel.get("players/1/").json()["key"], duel.phones[3]
    assert "key" not in duel.get("players/1/", by=1).json()
    assert new.post(f"/events/place/{key}/").status_code == 302
    seen = duel.look(by=3)
    assert (seen["you"], len(seen["players"])) == (1, 2)
    assert duel.get(by=1).status_code == 404
    assert duel.phones[2].api("POST", "events/place/", {"key": key}).status_code == 404


@pytest.mark.slow
def test_the_clock_runs_pauses_and_takes_more_time(duel, monkeypatch):
    start = timezone.now().replace(microsecond=0)

    def at(minutes):
        moment = start + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        monkeypatch.setattr(tables, "now", lambda: int(moment.timestamp()) * 1000)
        return duel.look(by=1)["clock"]["left"] / 60_000

    assert at(0) == 50
    duel.act("clock", round=1, running=True)
    assert at(10) == 40
    duel.act("clock", round=1, running=False)
    assert at(30) == 40
    duel.act("add-time", round=1, minutes=5)
    duel.act("clock", round=1, running=True)
    assert at(77) == -2
    assert "+2:00" in duel.phones[1].get(duel.url).text


def test_a_poll_with_no_news_is_one_query(duel, owner, django_assert_num_queries):
    event = owner.events.get()
    asked = {"event": event.pk, "poll": event.poll_key, "version": event.version}
    for page in (duel.url, f"/events/screen/{event.screen_key}/"):
        with django_assert_num_queries(1):
            answer = duel.phones[1].get(page, asked)
        assert (answer.status_code, "Table-Time" in answer) == (204, True)
    duel.report(1, by=1)
    assert "Ana says" in duel.phones[2].get(duel.url, asked, headers={"HX-Request": "true"}).text
    assert Visitor().get(duel.url, asked).status_code == 404


@pytest.mark.slow
def test_a_qr_code_on_localhost_leads_to_the_machines_own_address(duel, monkeypatch, settings):
    monkeypatch.setattr("cardsite.network.local_addresses", lambda: ["192.168.1.9"])
    settings.ALLOWED_HOSTS = ["localhost"]
    page = f"{duel.url}players/"
    assert "Only this computer" in duel.phones[0].get(page, HTTP_HOST="localhost:8000").text
    settings.ALLOWED_HOSTS += ["192.168.1.9"]
    shown = duel.phones[0].get(page, HTTP_HOST="localhost:8000").text
    assert f"http://192.168.1.9:8000/events/join/{duel.key}/" in shown


@pytest.mark.slow
def test_both_players_reach_one_companion_table_and_see_its_result(duel):
    code = duel.post("table", by=2)["id"]
    assert duel.post("table", by=1)["id"] == code
    for tap in ({"kind": "start"}, {"kind": "finish", "winners": [1]}):
        seen = duel.phones[2].api("POST", f"tables/{code}/taps/", {"key": tap["kind"], **tap})
    winner = seen.json()["seats"][0]["name"]
    assert "Report the result" in duel.phones[1].get(f"/tables/{code}/").text
    assert f"Your games so far: {winner} won." in duel.phones[1].get(duel.url).text


@pytest.mark.slow
def test_going_back_to_a_table_spends_none_of_the_shops_allowance(duel, settings):
    settings.RATE_LIMITS = {"table": (1, 10**9)}
    url = duel.post("table", by=1)["url"]
    assert duel.post("table", by=2)["url"] == duel.phones[1].post(f"{duel.url}table/").url == url


@pytest.mark.slow
def test_a_pairing_is_played_on_the_site_once_both_agree(as_owner):
    night = Night(as_owner)
    night.join("Ana", deck=MUNA)
    night.join("Bo", deck=AXIOM)
    night.pair()
    assert night.post("match", by=1)["id"] is night.post("match", by=1)["id"] is None
    assert "Accept: play Ana online" in night.phones[2].get(night.url).text
    match = night.post("match", by=2)["id"]
    assert night.post("match", by=1)["id"] == match == Match.objects.get().pk
    assert Match.objects.get().names == ["Ana", "Bo"]
    version = night.phones[1].api("GET", f"matches/{match}/").json()["version"]
    night.phones[1].api("POST", f"matches/{match}/concede/", {"version": version})
    assert "Your games so far: Bo won." in night.phones[1].get(night.url).text


@pytest.mark.slow
def test_every_page_is_drawn_at_every_stage_with_names_as_text(as_owner):
    night = Night(as_owner, 4, MUNA, rounds=1, cut=4, best_of=3)
    night.join("<b>Ed</b>")
    night.post("players", expect=201, name="No phone")
    shared = ["", "standings/", "rounds/", "players/", "players/1/", "lists/"]
    organisers = [*shared, "history/", "settings/", "league/", "players/add/"]
    visits = [(0, night.url + page) for page in organisers] + [(0, "/events/")]
    visits += [(1, night.url + page) for page in shared] + [(5, night.url)]
    visits += [(0, night.look()[page]) for page in ("screen_url", "join_url")]
    steps = [str, night.pair, lambda: night.act("unpair", round=1), *[night.play_round] * 3]
    for step in (*steps, lambda: night.act("finish"), lambda: night.act("lists", open=True)):
        step()
        for phone, page in visits:
            answer = night.phones[phone].get(page)
            assert (answer.status_code, "<b>Ed" in answer.text) == (200, False), page
    assert "Took back the pairings of round 1" in as_owner.get(f"{night.url}history/").text


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shards", "shifters", "tbdtcg"])
def test_the_other_games_pairings_can_be_played_on_the_site(as_owner, game):
    starter = Deck.objects.ready().filter(game=game, format="standard").first()
    night = Night(as_owner, 2, None if game == "shards" else starter.pk, game=game)
    assert night.pair()["settings"]["decklists"] == (game != "shards")
    night.post("match", by=1)
    assert night.post("match", by=2)["id"] == Match.objects.get(game=game).pk


@pytest.mark.slow
def test_a_packs_event_checks_lists_and_ends_in_a_league(as_owner):
    admin = signed_in(User.objects.create_superuser("admin"))
    page = "/admin/rules/game/import/pack/"
    pack = SimpleUploadedFile("a.zip", admin.get(f"{page}example.zip").content)
    admin.post(page, {"uploads": pack})
    starter = Deck.objects.ready().filter(game="harbour-run").first()
    night = Night(as_owner, 2, starter.pk, game="harbour-run")
    assert [player["legal"] for player in night.pair()["players"]] == [True, True]
    assert "Play online" not in night.phones[1].get(night.url).text
    night.post("table", by=1)
    night.report(2, by=1)
    night.act("finish")
    league = as_owner.api("GET", f"campaigns/{night.post('league')['league']}/").json()
    assert league["headline"] == "Bo leads after 1 game"
