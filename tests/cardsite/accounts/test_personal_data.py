import io
import json
import zipfile

import pytest
from django.apps import apps
from django.db import OperationalError

from cardsite.accounts.models import User
from decks.models import Deck
from play.models import Playtest
from tests.things import NOTES, PASSWORD, call, look_at, make_things


def download(visitor, path="/account/download/", **extra):
    answer = visitor.get(path, **extra)
    assert answer["Content-Type"] == "application/zip"
    with zipfile.ZipFile(io.BytesIO(answer.getvalue())) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def only(files, folder):
    [content] = [text for name, text in files.items() if name.rpartition("/")[0] == folder]
    return content


def row_counts():
    kept = (m for m in apps.get_models() if m._meta.model_name not in ("session", "ratewindow"))
    return {model: model._base_manager.count() for model in kept}


def test_the_download_has_all_of_ones_own_and_nothing_of_anothers(as_owner, as_other, owner):
    things = make_things(as_owner)
    make_things(as_other)
    test = call(as_owner, "POST", "playtests/", {"deck": "altered-axiom", "games": 1})
    Playtest.objects.update(state="done")
    seen, files = look_at(as_owner, things), download(as_owner)

    assert json.loads(files["account.json"])["username"] == "owner"
    assert f"decks/Été 1-{seen['deck']['id']}.json" in files
    history = json.loads(only(files, "decks/history"))
    assert (len(history["edits"]), history["versions"][0]["name"]) == (2, "First draft")
    log = call(as_owner, "GET", f"{things['match']}log/")["results"]
    assert [s["text"] for s in json.loads(only(files, "matches"))["steps"]] == [
        s["text"] for s in log
    ]
    assert json.loads(only(files, "playtests"))["id"] == test["id"]
    assert json.loads(only(files, "tables"))["seats"] == seen["table"]["seats"]
    for secret in (owner.password, seen["table"]["watch"]):
        assert secret not in "".join(files.values())


def test_decks_collections_and_campaigns_can_be_imported_again(as_guest, as_other):
    seen = look_at(as_guest, make_things(as_guest))
    files = download(as_guest, "/api/v1/account/download/", headers={"Accept": "application/zip"})

    body = {"game": "altered", "name": "Again", "decklist": only(files, "decks")}
    assert call(as_other, "POST", "decks/", body)["cards"] == seen["deck"]["cards"]
    assert json.loads(body["decklist"])["notes"] == NOTES
    call(as_other, "POST", "games/altered/collection/", {"decklist": only(files, "collections")})
    assert call(as_other, "GET", "games/altered/collection/") == seen["collection"]
    campaign = call(as_other, "POST", "campaigns/import/", json.loads(only(files, "campaigns")))
    assert campaign["entries"] == seen["campaign"]["entries"]


def test_what_can_still_be_restored_is_in_the_download(as_owner):
    things = make_things(as_owner)
    for kind in ("deck", "campaign"):
        call(as_owner, "DELETE", things[kind])
    files = download(as_owner)
    assert "Été" in only(files, "decks/deleted")
    assert "Fridays" in only(files, "campaigns/deleted")


@pytest.mark.parametrize("action", ["download", "delete"])
def test_a_stranger_has_nothing_to_take_or_delete(stranger, action):
    assert "keeps nothing" in stranger.get(f"/account/{action}/", follow=True).text
    assert stranger.api("POST", f"account/{action}/").status_code == 401
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"confirm": "delete"}, "password"),
        ({"confirm": "delete", "password": "a guess"}, "password"),
        ({"confirm": "yes", "password": PASSWORD}, "confirm"),
    ],
)
def test_deleting_needs_the_word_and_the_password(as_owner, fields, fault):
    assert list(as_owner.post("/account/delete/", fields).context["form"].errors) == [fault]
    answer = as_owner.api("POST", "account/delete/", fields)
    assert (answer.status_code, list(answer.json())) == (400, [fault])
    assert User.objects.exists()


@pytest.mark.parametrize("path", ["/account/delete/", "/api/v1/account/delete/"])
@pytest.mark.parametrize("visitor", ["as_owner", "as_guest"])
def test_a_deleted_account_leaves_no_row_behind(request, as_other, visitor, path):
    make_things(as_other)
    before, visitor = row_counts(), request.getfixturevalue(visitor)
    make_things(visitor)
    kind = {"content_type": "application/json"} if "api" in path else {}
    visitor.post(path, {"confirm": "Delete", "password": PASSWORD}, **kind)
    assert row_counts() == before
    assert visitor.api("GET", "account/").status_code == 401


def test_others_keep_their_copy_and_their_table(as_owner, as_other):
    things = make_things(as_owner)
    copy = Deck.objects.filter(pk=call(as_other, "POST", f"{things['deck']}copy/")["id"])
    assert not call(as_other, "POST", f"{things['table']}join/")["host"]
    assert copy.get().credit == "../Été: 1 by owner"
    call(as_owner, "POST", "account/delete/", {"confirm": "delete", "password": PASSWORD})
    assert copy.get().credit == "../Été: 1"
    assert call(as_other, "GET", things["table"])["host"]


def test_a_deletion_that_loses_a_deadlock_goes_again(as_guest, monkeypatch):
    deadlocks = [pytest.importorskip("psycopg").errors.DeadlockDetected()]

    def forget(user):
        if deadlocks:
            raise OperationalError from deadlocks.pop()

    monkeypatch.setattr("decks.personal_data.forget", forget)
    call(as_guest, "POST", "account/delete/", {"confirm": "delete"})
    assert not deadlocks
    assert not User.objects.exists()
