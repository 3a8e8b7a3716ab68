import asyncio
import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from io import BytesIO

import pytest
from django.test import RequestFactory

from cardsite import environment, gateway, limits, wsgi
from tests.things import call

VALIDATE = "/api/v1/games/altered/validate/"
JSON = {"Content-Type": "application/json"}


def echo(environ, start_response):
    start_response("200 OK", [])
    return [type(environ.get(gateway.FAULT)).__name__.encode(), environ["wsgi.input"].read()]


async def post(server, *pieces, pause=0, then="end"):
    """The body of the answer, to pieces after which the client ends, stalls or leaves."""
    messages = [{"type": "http.request", "body": each, "more_body": True} for each in pieces]
    last = {"end": {"type": "http.request", "body": b""}, "leave": {"type": "http.disconnect"}}
    messages += [last[then]] if then in last else []
    sent = []

    async def receive():
        await asyncio.sleep(pause if messages else 30)
        return messages.pop(0)

    async def send(message):
        sent.append(message.get("body", b""))

    scope = {"method": "POST", "raw_path": b"/", "query_string": b"", "headers": []}
    scope |= {"server": ("a", 1), "client": ("b", 2), "http_version": "1.1", "scheme": "http"}
    await server(scope, receive, send)
    return b"".join(sent)


def test_a_long_body_and_a_long_answer_pass_whole():
    pieces = [bytes([number]) * 100_000 for number in range(9)]
    assert asyncio.run(post(gateway.Gateway(echo), *pieces)) == b"".join([b"NoneType", *pieces])


def test_half_a_body_never_reaches_the_site():
    assert asyncio.run(post(gateway.Gateway(echo), b"name=Hal", then="leave")) == b""


def test_a_body_that_stalls_or_drips_times_out(monkeypatch):
    server = gateway.Gateway(echo)
    with monkeypatch.context() as patch:
        patch.setattr(gateway, "SILENCE_SECONDS", 0.02)
        assert asyncio.run(post(server, b"a", then="stall")).startswith(b"TimeoutError")
    monkeypatch.setattr(gateway, "UPLOAD_SECONDS", 0.05)
    assert asyncio.run(post(server, *[b"a"] * 50, pause=0.01)).startswith(b"TimeoutError")


def test_when_too_many_uploads_wait_the_longest_silent_ends(monkeypatch):
    async def crowd(server):
        stalled = [asyncio.create_task(post(server, then="stall")) for _ in range(3)]
        await asyncio.sleep(0)
        assert await post(server, b"a", b"b") == b"NoneTypeab"
        assert await stalled[0] == b"TimeoutError"
        assert [each.done() for each in stalled[1:]] == [False, False]

    monkeypatch.setattr(gateway, "UNFINISHED_UPLOADS", 3)
    asyncio.run(crowd(gateway.Gateway(echo)))


def test_a_timeout_is_worded(stranger):
    answer = stranger.post("/account/", **{gateway.FAULT: TimeoutError()})
    assert (answer.status_code, "nothing was saved" in answer.text) == (408, True)


@pytest.mark.parametrize(("is_terminated", "status"), [(True, "200"), (False, "411")])
def test_other_wsgi_servers_never_take_a_chunked_body_for_an_empty_one(
    db, monkeypatch, is_terminated, status
):
    monkeypatch.setattr("django.db.connection.close_if_unusable_or_obsolete", lambda: None)
    environ = RequestFactory().post(VALIDATE, HTTP_TRANSFER_ENCODING="chunked").environ
    environ |= {"CONTENT_LENGTH": "", "CONTENT_TYPE": "application/json"}
    environ["wsgi.input"] = BytesIO(b'{"decklist": "3 ALT_CORE_B_AX_04_C"}')
    environ["wsgi.input_terminated"], said = is_terminated, []
    wsgi.application(environ, lambda line, headers: said.append(line[:3]))
    assert said == [status]


@pytest.mark.slow
def test_a_chunked_body_is_read(site):
    with site.guest() as client:
        deck = call(client, "POST", "decks/altered-axiom/copy/")
        pieces = iter([b'{"name": "In ', b'pieces"}'])
        answer = client.patch(f"/api/v1/decks/{deck['id']}/", content=pieces, headers=JSON)
    assert answer.request.headers["Transfer-Encoding"] == "chunked"
    assert answer.json()["name"] == "In pieces"


@pytest.mark.slow
@pytest.mark.parametrize("pack", [iter, b"".join], ids=["chunked", "whole"])
def test_a_body_past_the_limit_is_told_so_once_it_is_sent(site, pack):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request("POST", VALIDATE, pack([b" " * limits.MB] * 24), JSON)
        answer = connection.getresponse()
        assert (answer.status, "at most 8 MB" in json.load(answer)["detail"]) == (413, True)


@pytest.mark.slow
def test_stalled_uploads_hold_no_thread_and_can_still_finish(site):
    body = b'{"decklist": "3 ALT_CORE_B_AX_04_C"}'
    head = f"POST {VALIDATE} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with ExitStack() as stack, site.client() as client:
        uploads = [
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
            for _ in range(environment.THREADS * site.workers * 4)
        ]
        for upload in uploads:
            upload.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body[:9])
        assert client.get("/healthz", timeout=gateway.SILENCE_SECONDS / 2).is_success
        uploads[0].sendall(body[9:])
        answer = HTTPResponse(uploads[0])
        answer.begin()
        assert json.load(answer)["total"] == 3


@pytest.mark.slow
def test_odd_paths_and_headers_reach_the_site_as_they_were_sent(site):
    with site.client() as client:
        answer = client.get("/decks/火%FF/?q=é", headers={b"Cookie": "é=火".encode()})
        assert (answer.status_code, "%25E7%2581%25AB" in answer.text) == (404, True)
        assert client.head("/").headers["Content-Length"] != "0"
