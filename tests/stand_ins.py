"""Altered's community services, played on loopback.

    def test_a_link(services):                 # the fixture turns all three on, in this process
        services.add_card(unique(CODE, cost=7))
        link = services.add_deck({HERO: 1, CODE: 1}, name="Sparks", format="standard")
        services.fail("hang")                  # or any of FAULTS; None mends it

For a real server: `with StandIn() as services, Site(folder, **services.environment)`.
"""

import json
import re
import struct
import threading
import uuid
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

FAULTS = ("refuse", "busy", "nonsense", "wrong shape", "hang", "drip", "huge", "redirect", "drop")
_NO_REAL_HOST = re.compile(r"127(\.\d+){3}|::1|localhost|.+\.(invalid|test|localhost)")


def unique(code, name="Kelon Elemental", faction=None, cost=3, omit=(), **fields):
    """A Character as the card service gives it. `fields` and `omit` use the service's names."""
    record = {
        "reference": code,
        "name": {"en": name},
        "set": {"reference": code.split("_")[1]},
        "faction": {"code": faction or code.split("_")[3]},
        "cardType": {"reference": "CHARACTER"},
        "cardSubTypes": [{"reference": "ELEMENTAL", "name": {"en": "Elemental"}}],
        "mainCost": cost,
        "recallCost": 2,
        "forestPower": 1,
        "mountainPower": 4,
        "oceanPower": 0,
        "mainEffect": {"en": "{J} [][RESUPPLY].  {H} []Draw a card."},
        "isBanned": False,
        "isSuspended": False,
    }
    return {key: value for key, value in (record | fields).items() if key not in omit}


class StandIn:
    def __init__(self):
        self.cards = {}  # the service's records, by code
        self.decks = {}  # a status and an answer, by id
        self.missing_art = set()  # no picture has one of these in its path
        self.requests = []  # (method, path, JSON body) of each, in order
        self.fault, self.failing = None, ""
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {
            f"CARDSITE_ALTERED_{kind}_URL": self.url for kind in ("CARDS", "DECKS", "ART")
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def add_card(self, record):
        self.cards[record["reference"]] = record

    def add_deck(self, cards, status=200, key="cards", **fields):
        """Gives the link that a player would paste. A private deck's status is 401."""
        deck_id = str(uuid.UUID(int=len(self.decks) + 0xDEC))
        lines = [{"cardReference": code, "quantity": n} for code, n in dict(cards).items()]
        deck = {"name": "A shared deck", "format": "standard", key: lines} | fields
        self.decks[deck_id] = (status, deck if status == 200 else {"status": status})
        return f"https://altered.re/pages/deck?id={deck_id}"

    def fail(self, fault, under=""):
        """`under` limits the fault to the paths that start so, such as "/api/cards"."""
        assert fault is None or fault in FAULTS
        self.fault, self.failing = fault, under

    @property
    def asked(self):
        """The codes of each batch."""
        return [body["references"] for _, _, body in self.requests if body]

    def answer(self, target, body):
        path, query = urlsplit(target).path, parse_qs(urlsplit(target).query)
        if path == "/api/cards/batch":
            if len(body["references"]) > 200:
                return 400, {"error": "Too many references"}
            return 200, [self.cards[code] for code in body["references"] if code in self.cards]
        if path == "/api/cards":
            flags = [flag for flag in ("isBanned", "isSuspended") if flag in query]
            listed = [card for code, card in self.cards.items() if "_U_" not in code]
            found = [card for card in listed if all(card.get(flag) for flag in flags)]
            return 200, {"member": found, "totalItems": len(found), "lastPage": 1}
        if path.startswith("/api/decks/"):
            return self.decks.get(path.rpartition("/")[2], (404, {"status": 404}))
        if path.startswith("/cards/") and not any(part in path for part in self.missing_art):
            return 200, _picture(path)
        return 404, {"status": 404}


@pytest.fixture
def services(monkeypatch):
    with StandIn() as stand_in:
        for name, url in stand_in.environment.items():
            monkeypatch.setenv(name, url)
        yield stand_in


@pytest.fixture(autouse=True)
def no_real_host(monkeypatch):
    """Even a test that turns a service on at its usual address sends it nothing, and fails."""
    send, stopped = httpx.HTTPTransport.handle_request, []

    def guarded(transport, request):
        if _NO_REAL_HOST.fullmatch(request.url.host):
            return send(transport, request)
        stopped.append(request.url)
        raise httpx.ConnectError("Tests reach no real host.")

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", guarded)
    yield
    assert not stopped


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        stand_in = self.server.stand_in
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(sent) if sent else None
        stand_in.requests.append((self.command, self.path, body))
        with suppress(OSError):  # the site may have hung up
            if stand_in.fault and self.path.startswith(stand_in.failing):
                self.misbehave(stand_in.fault, stand_in.closing)
            else:
                self.send(*stand_in.answer(self.path, body))

    do_POST = do_GET

    def misbehave(self, fault, closing):
        match fault:
            case "refuse":
                self.send(500, {"title": "An error occurred"})
            case "busy":
                self.send(429, {}, {"Retry-After": "1800"})
            case "nonsense":
                self.send(200, b"<html>\xff Under maintenance")
            case "wrong shape":
                self.send(200, {"member": "none", "cards": 7})
            case "huge":
                self.send(200, b"[" + b" " * 8_000_000 + b"]")
            case "redirect":
                self.send(302, {}, {"Location": "/elsewhere"})
            case "hang":
                closing.wait(60)
            case "drip":
                self.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
                while not closing.wait(0.05):
                    self.wfile.write(b".")

    def send(self, status, content, headers=()):
        is_json = not isinstance(content, bytes)
        data = json.dumps(content).encode() if is_json else content
        kind = "image/png" if data.startswith(b"\x89PNG") else "application/json"
        self.send_response(status)
        for name, value in {
            "Content-Type": kind,
            "Content-Length": len(data),
            **dict(headers),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *line):
        pass


def _picture(path, width=186, height=260):
    """A card-shaped PNG in a colour of its own. Browsers go by the content, not the `.webp`."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    row = b"\0" + zlib.crc32(path.encode()).to_bytes(4)[:3] * width
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(row * height))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + chunk(b"IEND", b"")
