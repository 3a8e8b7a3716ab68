import gzip
import time
from contextlib import closing
from http.client import HTTPConnection

from django.db import OperationalError

from cardsite import limits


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


def test_a_connection_outlives_a_refusal_that_needed_no_body(site):
    def slow_body():
        time.sleep(0.2)
        yield b"{}"

    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        for _ in range(3):
            connection.request("POST", "/api/v1/decks/", slow_body(), {"Content-Length": "2"})
            answer = connection.getresponse()
            assert (answer.status, answer.will_close, bool(answer.read())) == (401, False, True)
