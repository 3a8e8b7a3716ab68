import gzip
import os
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote

import pytest
from django.db import OperationalError

from cardsite import limits
from cardsite.http import download
from tests.serving import ROOT


def test_pages_are_compressed_only_for_browsers_that_ask(stranger):
    plain = stranger.get("/altered/cards/")
    packed = [
        stranger.get("/altered/cards/", headers={"Accept-Encoding": "gzip"}) for _ in range(9)
    ]
    assert {gzip.decompress(each.content) for each in packed} == {plain.content}
    assert len({len(each.content) for each in packed}) > 1  # the padding against BREACH
    assert "Accept-Encoding" in plain["Vary"]


def test_pages_carry_the_content_policy(stranger):
    assert stranger.get("/")["Content-Security-Policy"].startswith("default-src 'self';")


def test_an_oversized_request_is_refused_unread(stranger):
    answer = stranger.api(
        "POST", "games/altered/validate/", CONTENT_LENGTH=str(limits.REQUEST_BYTES + 1)
    )
    assert (answer.status_code, answer.json()["detail"]) == (
        413,
        "A request may hold at most 8 MB.",
    )


def test_a_database_that_is_away_gives_a_503(stranger, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr("rules.library.all_games", fail)
    for path in ("/altered/cards/", "/api/v1/games/altered/cards/"):
        answer = stranger.get(path)
        assert (answer.status_code, "reach its database" in answer.text) == (503, True)


@pytest.mark.slow
def test_a_connection_outlives_a_refusal_that_needed_no_body(site):
    def slow_body():
        time.sleep(0.2)
        yield b"{}"

    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        for _ in range(3):
            connection.request("POST", "/api/v1/decks/", slow_body(), {"Content-Length": "2"})
            answer = connection.getresponse()
            assert (answer.status, answer.will_close, bool(answer.read())) == (401, False, True)


def test_static_files_are_compressed_and_a_range_is_of_the_file_itself(stranger):
    path, accepts = "/static/cardsite/site.css", {"Accept-Encoding": "gzip"}
    original = (ROOT / "cardsite" / path[1:]).read_bytes()
    assert stranger.get(path).getvalue() == original
    assert gzip.decompress(stranger.get(path, headers=accepts).getvalue()) == original
    part = stranger.get(path, headers={**accepts, "Range": "bytes=100-2099"})
    assert (part.status_code, part.getvalue()) == (206, original[100:2100])
    assert part["Content-Range"] == f"bytes 100-2099/{len(original)}"
    assert "Content-Encoding" not in part


def test_an_upgraded_static_file_replaces_its_compressed_copy(stranger, settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    for moment, text in ((2, b"new " * 500), (1, b"restored " * 500)):
        (tmp_path / "a.css").write_bytes(text)
        os.utime(tmp_path / "a.css", (moment, moment))
        answer = stranger.get("/static/a.css", headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(answer.getvalue()) == text


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("My deck", 'filename="my-deck.txt"'),
        ("Колода 火", f"filename=\"cardsite.txt\"; filename*=utf-8''{quote('Колода 火')}.txt"),
        ('../É:"\r\n\u202e', "filename=\"e.txt\"; filename*=utf-8''%C3%89.txt"),
    ],
)
def test_a_download_keeps_its_name_in_any_script(name, header):
    assert download("", name, "txt", "text/plain")["Content-Disposition"] == f"attachment; {header}"


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "1"}])
def test_the_api_refuses_a_multipart_body_and_never_reads_it_as_empty(as_owner, headers):
    answer = as_owner.post("/api/v1/decks/", {"game": "altered"}, headers=headers)
    assert answer.status_code == 415
