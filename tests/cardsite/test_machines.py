"""The owner's machine may have a full disk, or a console that lacks most letters."""

import errno
import io
import json
import sqlite3
import sys
from contextlib import closing

import pytest
from django.db import OperationalError

from cardsite import cli, console
from cardsite.management.commands import serve

NAME = "Issun-bōshi é 火 🎲"


def print_in_windows_1252(monkeypatch, write, is_json=False):
    output = io.TextIOWrapper(io.BytesIO(), "cp1252")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", output)
        patch.setattr(sys, "stderr", io.StringIO())
        console.never_fail(is_json)
        write()
    output.flush()
    return output.buffer.getvalue().decode("cp1252")


def test_text_loses_only_what_the_console_lacks(monkeypatch):
    assert print_in_windows_1252(monkeypatch, lambda: print(NAME)) == "Issun-boshi é ? ?\n"


def test_json_loses_nothing(monkeypatch):
    said = print_in_windows_1252(monkeypatch, lambda: print(f'"{NAME}"'), is_json=True)
    assert json.loads(said) == NAME


def test_phones_are_invited_without_a_qr_code_that_cant_be_shown(monkeypatch):
    url = "http://phone.invalid/"
    said = print_in_windows_1252(monkeypatch, lambda: serve.Command().invite_phones([url]))
    assert said == f"On a phone on the same network, open {url}\n"


@pytest.mark.slow
def test_a_verdict_is_printed_in_windows_1252(site):
    windows = site.twin(PYTHONIOENCODING="cp1252")
    run = windows.command("validate_deck", "altered", "-", input="9 Issun-boshi", encoding="cp1252")
    assert (run.returncode, "Issun-boshi" in run.stdout, run.stderr) == (1, True, "")


def overfill_a_database(*args, **kwargs):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        try:
            database.execute("CREATE TABLE decks (name)")
        except sqlite3.Error as error:
            raise OperationalError from error


@pytest.mark.parametrize(
    "write",
    [
        "cardsite.accounts.models.ApiToken.issue",
        "cardsite.once.models.Attempt.save",  # before any view
    ],
)
def test_a_full_disk_is_said_so_on_pages_and_in_the_api(stranger, monkeypatch, write):
    monkeypatch.setattr(write, overfill_a_database)
    stranger.raise_request_exception = False
    for number, path in enumerate(("/api/v1/guests/", "/account/")):
        answer = stranger.post(path, {"name": "A"}, headers={"Idempotency-Key": f"{number}" * 20})
        assert (answer.status_code, "disk is full" in answer.text) == (503, True)


def overfill_a_folder(*args, **kwargs):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("step", "fault"),
    [("django.setup", overfill_a_folder), ("cardsite.prepare.migrate", overfill_a_database)],
)
def test_a_full_disk_is_said_so_at_first_start(db, monkeypatch, step, fault):
    monkeypatch.setattr(sys, "argv", ["cardsite", "prune"])
    monkeypatch.setattr(console, "never_fail", lambda is_json: None)
    monkeypatch.setattr("django.setup", lambda: None)
    monkeypatch.setattr("cardsite.prepare.disconnect", lambda: None)
    monkeypatch.setattr(step, fault)
    with pytest.raises(SystemExit, match=r"^The disk is full"):
        cli.main()
