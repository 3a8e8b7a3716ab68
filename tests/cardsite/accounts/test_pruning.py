import io
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from cardsite import worker
from cardsite.accounts import personal_data, pruning
from cardsite.accounts.models import ApiToken, RateWindow, User
from companions.models import Table
from tests.things import call
from tests.visitors import signed_in

LONG_AGO = timezone.now() - timedelta(days=31)
LEAGUE = {"game": "altered", "campaign": "league", "name": "Fridays", "players": ["Al", "Bo"]}


def age_everyone():
    User.objects.update(date_joined=LONG_AGO)
    ApiToken.objects.update(created=LONG_AGO)


def test_an_abandoned_guest_goes_with_their_idle_table_and_session(as_guest, as_owner):
    call(as_guest, "POST", "tables/", {"game": "shards"})
    age_everyone()
    Table.objects.update(changed=LONG_AGO)
    RateWindow.objects.create(key="old", ends=time.time() - 1)
    call_command("prune", stdout=(output := io.StringIO()))
    assert output.getvalue() == (
        "Removed 1 idle table, 1 abandoned guest, 1 ended session and 1 old rate window.\n"
    )
    assert call(as_owner, "GET", "account/")["username"] == User.objects.get().username


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("decks/", {"game": "altered", "name": "Empty"}),
        ("games/altered/collection/", {"decklist": "1 Kelon Elemental"}),
        ("matches/", {"game": "shards"}),
        ("campaigns/", LEAGUE),
        ("tables/", {"game": "shards"}),
    ],
)
def test_a_guest_who_has_anything_stays(as_guest, path, body):
    call(as_guest, "POST", path, body)
    age_everyone()
    assert not any(pruning.prune().values())
    assert call(as_guest, "GET", path)["count"] == 1


def test_a_guest_who_is_new_or_has_a_new_token_stays(as_guest):
    User.objects.update(date_joined=LONG_AGO)
    User.create_guest()
    assert pruning.prune()["abandoned guest"] == 0


def test_only_expired_sessions_go(owner, settings):
    signed_in(owner)
    Session.objects.update(expire_date=LONG_AGO)
    signed_in(owner)
    settings.SECRET_KEY = "set by mistake, so that no session can be read"
    assert pruning.prune()["ended session"] == Session.objects.count() == 1


def test_workers_wait_then_prune_once_a_day_between_them(db, monkeypatch):
    events = []

    def sleep(seconds):
        events.append(seconds)
        if len(events) > 3:
            raise SystemExit

    monkeypatch.setattr(pruning, "prune", lambda: events.append("pruned"))
    monkeypatch.setattr(worker.time, "sleep", sleep)
    monkeypatch.setattr("django.db.connection.close", lambda: None)
    with pytest.raises(SystemExit):
        worker.prune_daily()
    assert events == [60, "pruned", 300, 300]


def test_an_apps_daily_job_runs_once_and_its_catching_up_each_round(db, monkeypatch):
    events = []

    def run():
        events.append("run")
        raise RuntimeError("This must not stop the others.")

    def sleep(seconds):
        if len(events) > 2:
            raise SystemExit

    jobs = {"run": [run], "catch_up": [lambda: events.append("catch up")]}
    monkeypatch.setattr(personal_data, "hooks", lambda name, module="": jobs.get(name, []))
    monkeypatch.setattr(worker.time, "sleep", sleep)
    monkeypatch.setattr("django.db.connection.close", lambda: None)
    with pytest.raises(SystemExit):
        worker.prune_daily()
    assert events == ["run", "catch up", "catch up"]
