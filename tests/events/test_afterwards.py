"""Exports, leagues, Heroes, and a user's own data."""

import csv
import io
import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from cardsite.accounts import guests, personal_data, pruning
from cardsite.accounts.models import User
from events import exports
from events.models import Event, Player
from tests.events.night import AXIOM, MUNA, Night
from tests.things import call


@pytest.fixture
def finished(as_owner):
    """Three players have each met the others: Ana won twice, and Bo once."""
    night = Night(as_owner, 2, MUNA, rounds=3)
    night.join('=Cé, "the" ace', deck=AXIOM)
    for _ in range(3):
        night.play_round()
    night.act("finish")
    return night


def without_keys(event):
    its_own = ("id", "url", "key", "join_url", "screen_url", "version", "updated")
    return {name: value for name, value in event.items() if name not in its_own}


def user_of(player):
    return Player.objects.get(number=player).user


@pytest.mark.slow
def test_an_event_comes_back_whole_from_its_export_however_that_was_saved(finished, as_other):
    text = finished.get("export/").text
    assert finished.key not in text
    for data in (text.encode(), json.dumps(json.loads(text), indent=2).encode("utf-16")):
        copy = as_other.api("POST", "events/import/", data).json()
        assert without_keys(copy) == without_keys(finished.look())
    assert as_other.api("GET", f"events/{copy['id']}/export/").text == text


def test_a_damaged_or_oversize_file_is_refused_with_its_cause(duel):
    file = duel.get("export/").json()
    stray = {**file["log"][-1], "body": {"kind": "drop", "player": 7}}
    for data, why in (
        (b" " * (exports.FILE_BYTES + 1), "the limit is 7 MB"),
        (b"[" + b"[]," * 200_000 + b"[]]", "too many items"),
        (file | {"format": "cardsite-campaign"}, "isn't an exported event"),
        (file | {"game": "troopers"}, "runs no events for “troopers”"),
        (file | {"players": file["players"][:1]}, "aren't those who joined"),
        (file | {"log": [*file["log"], stray]}, "Record 5 of the log: The event has no player 7."),
        (file | {"players": [{"id": n, "name": "Al"} for n in (1, 2)]}, "the same name"),
    ):
        with pytest.raises(exports.FileError, match=why):
            exports.Upload(data if isinstance(data, bytes) else json.dumps(data).encode())


@pytest.mark.slow
def test_the_standings_as_csv_the_heroes_and_the_league(finished, as_owner):
    rows = list(csv.reader(io.StringIO(finished.get("export/?as=csv").content.decode("utf-8-sig"))))
    assert [row[:7] for row in rows[1:]] == [
        ["1", "Ana", "9", "3", "0", "0", "1"],
        ["2", "Bo", "6", "2", "1", "0", "1"],
        ["3", '\'=Cé, "the" ace', "3", "1", "2", "0", "1"],
    ]
    heroes = finished.act("lists", open=True)["leaders"]
    assert [(h["faction"], h["players"], h["won"], h["lost"], h["best_place"]) for h in heroes] == [
        ("muna", 2, 3, 1, 1),
        ("axiom", 1, 0, 2, 3),
    ]
    league = {"game": "altered", "campaign": "league", "name": "Season", "players": ["bo", "Zed"]}
    league = call(as_owner, "POST", "campaigns/", league)["id"]
    finished.post("league", league=league)
    assert "in Season already" in finished.post("league", expect=400, league=league)["detail"]
    table = call(as_owner, "GET", f"campaigns/{league}/")["progress"]["standings"]
    assert [(row["player"], row["points"], row["deck"]) for row in table[:2]] == [
        ("Ana", 6, heroes[0]["name"]),
        ("bo", 3, heroes[0]["name"]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("role", "is_offered"), [("edit", True), ("view", False)])
def test_only_a_league_that_the_organiser_may_write_in_is_offered(
    finished, as_owner, as_other, role, is_offered
):
    league = {"game": "altered", "campaign": "league", "name": "Theirs", "players": ["Al", "Bo"]}
    league = call(as_other, "POST", "campaigns/", league)["id"]
    link = call(as_other, "POST", f"campaigns/{league}/links/", {"role": role})
    call(as_owner, "POST", "campaigns/join/", {"key": link["key"]})
    page = as_owner.get(f"/events/{Event.objects.get().pk}/league/").text
    assert (league in page) == is_offered


def test_a_leagues_member_keeps_the_deck_that_they_had_attached(finished, as_owner):
    league = {"game": "altered", "campaign": "league", "name": "Season", "players": ["Ana", "Bo"]}
    league = call(as_owner, "POST", "campaigns/", league)
    attach = {"version": league["version"], "kind": "deck", "player": "Ana", "name": "Robots"}
    call(as_owner, "POST", f"campaigns/{league['id']}/entries/", attach | {"deck": AXIOM})
    hero = finished.act("lists", open=True)["leaders"][0]["name"]
    finished.post("league", league=league["id"])
    ana = call(as_owner, "GET", f"campaigns/{league['id']}/")["progress"]["standings"][0]
    assert (ana["deck"], ana["deck_id"]) == ("Robots", AXIOM)
    assert ana["decks"] == [{"name": hero, "won": 2, "drawn": 0, "lost": 0}]


def test_a_player_who_deletes_their_account_leaves_only_results(as_owner, owner):
    night = Night(as_owner, 1)
    night.join("Hushword", deck=AXIOM)
    night.pair()
    night.post("table", by=1)
    before = night.report(2, by=2)["standings"]
    night.join("Hushword the late", deck=AXIOM)
    for player in (2, 3):
        leaver = user_of(player)
        files = dict(each for hook in personal_data.hooks("files") for each in hook(leaver))
        assert b"Kelon" in files[f"events/joined/friday-{night.id}.json"]
        personal_data.delete_account(leaver)
    models = [m for app in ("events", "companions") for m in apps.get_app_config(app).get_models()]
    stored = str([list(model.objects.values()) for model in models])
    assert "Hushword" not in stored
    assert "Kelon" not in stored
    seen = night.look()
    assert seen["players"][1:] == [{"id": 2, "name": "Player 2", "legal": None, "dropped": True}]
    assert [row["points"] for row in seen["standings"]] == [row["points"] for row in before]
    personal_data.delete_account(owner)
    assert not Event.objects.exists()


@pytest.mark.slow
def test_signing_in_keeps_a_place_even_beside_another(duel, other, as_other):
    call(as_other, "POST", "events/join/", {"key": duel.key, "name": "Ana's account"})
    guests.merge(user_of(1), other)
    duel.phones[1] = as_other
    assert duel.report(1, by=1)["you"] == 1


@pytest.mark.slow
def test_pruning_keeps_a_playing_guest_and_ends_a_long_deleted_event(duel, as_owner):
    long_ago = timezone.now() - timedelta(days=31)
    User.objects.update(date_joined=long_ago)
    as_owner.api("DELETE", f"events/{duel.id}/")
    assert duel.get(by=1).status_code == 404
    assert pruning.prune()["abandoned guest"] == 0
    duel.post("restore")
    assert duel.look(by=1)["you"] == 1
    Event.objects.update(deleted=long_ago)
    pruned = pruning.prune()
    assert (pruned["deleted event"], pruned["abandoned guest"]) == (1, 2)


def test_a_file_that_has_used_the_last_id_takes_no_more_players_and_stays_readable(as_owner):
    file = Night(as_owner).get("export/").json()
    file["players"] = [{"id": 99_999, "name": "Zed"}]
    file["log"] += [file["log"][0] | {"body": {"kind": "join", "player": 99_999}}]
    path = f"events/{as_owner.api('POST', 'events/import/', file).json()['id']}/"
    assert "ids end at 99,999" in as_owner.api("POST", f"{path}players/", {"name": "Al"}).text
    assert [each["name"] for each in call(as_owner, "GET", path)["players"]] == ["Zed"]
