"""Every download here goes to a loopback port of the test's own."""

import io
import os
import socket
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from django.core.management import CommandError, call_command

from rules import connecting
from rules.imports import download
from rules.library import get_game
from rules.one_offs.finding import find_card
from tests.rules.imports.helpers import as_bytes, find, printing, stored

pytestmark = pytest.mark.django_db
HERON, CORE = "ALT_CORE_B_AX_90_C", "/SETS/CORE/CORE_EN.json"


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        faults = server.faults.get(self.path)
        fault = faults.pop(0) if faults else None
        if fault == "stall":
            server.closing.wait(10)
            return
        body = as_bytes(server.files.get(self.path, ""))
        self.send_response(fault if isinstance(fault, int) else 200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        if fault == 429 and server.retry_after:
            self.send_header("Retry-After", server.retry_after)
        self.end_headers()
        self.wfile.write(body[:10] if fault == "cut" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def _direct_and_quick(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(download, "FIRST_PAUSE", 0)


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.asked, server.faults, server.closing = [], {}, threading.Event()
        server.retry_after = ""
        server.files = {
            "/META/card_sets_en.json": {
                "hydra:member": [{"reference": name} for name in ("BISE", "EMPTY", "CORE")]
            },
            "/SETS/BISE/BISE_EN.json": [printing("ALT_BISE_B_AX_91_C", "Tin Owl")],
            CORE: [printing(HERON)],
            "/SETS/CORE/CORE_FR.json": [printing(HERON, "Héron de laiton")],
        }
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def fetch(port, *more, game="altered"):
    out, url = io.StringIO(), f"http://127.0.0.1:{port}"
    call_command("import_cards", game, "--download", "--url", url, *more, stdout=out)
    return out.getvalue()


def test_every_listed_set_that_has_a_file_is_imported(mirror):
    assert fetch(mirror.server_port).startswith("Imported 2 printings of 2 cards")
    assert mirror.asked.count("/SETS/EMPTY/EMPTY_EN.json") == 1


def test_languages_are_fetched_when_asked_for(mirror):
    fetch(mirror.server_port, "--language", "en", "--language", "FR")
    assert get_game("altered").catalogue.named("Héron de laiton") == [find(HERON)]


def test_passing_faults_are_retried(mirror):
    mirror.faults[CORE] = [503, "cut", 429]
    fetch(mirror.server_port)
    assert (find(HERON).name, mirror.asked.count(CORE)) == ("Brass Heron", 4)


@pytest.mark.parametrize(
    ("fault", "message", "tries"),
    [(500, "it answered 500", download.TRIES), (403, "it answered 403", 1)],
)
def test_a_lasting_fault_is_reported_and_the_other_sets_come(mirror, fault, message, tries):
    mirror.faults[CORE] = [fault] * 9
    with pytest.raises(CommandError, match=f"CORE_EN.json from 127.0.0.1.*{message}") as caught:
        fetch(mirror.server_port)
    assert str(caught.value).endswith("The sets that did come were imported.")
    assert (mirror.asked.count(CORE), find(HERON).origin) == (tries, "unlisted")
    assert find("ALT_BISE_B_AX_91_C").name == "Tin Owl"


def test_a_dry_run_with_a_lasting_fault_says_so_and_changes_nothing(mirror):
    before, mirror.faults[CORE] = stored(), [403]
    with pytest.raises(CommandError, match=r"(?s)CORE_EN\.json.*preview leaves those out"):
        fetch(mirror.server_port, "--dry-run")
    assert stored() == before


def test_a_silent_server_times_out(mirror):
    mirror.faults["/META/card_sets_en.json"] = ["stall"] * 9
    with pytest.raises(CommandError, match=r"didn't answer within 0\.05 seconds"):
        fetch(mirror.server_port, "--timeout", "0.05")


def test_a_refused_connection_asks_if_the_machine_is_offline():
    with socket.socket() as closed:  # bound, so that nothing else can listen there
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(CommandError, match=r"Is this machine offline\?\nTry again later"):
            fetch(closed.getsockname()[1])


@pytest.mark.parametrize(
    ("listing", "message"), [("", "no list of sets"), ("<h1>Sign in</h1>", "not valid JSON")]
)
def test_a_server_that_is_no_catalogue_is_refused(mirror, listing, message):
    mirror.files["/META/card_sets_en.json"] = listing
    with pytest.raises(CommandError, match=message):
        fetch(mirror.server_port)


def test_an_oversized_file_is_refused(mirror, monkeypatch):
    monkeypatch.setattr("cardsite.limits.CATALOGUE_FILE_BYTES", 200)
    with pytest.raises(CommandError, match=r"BISE_EN\.json is larger than"):
        fetch(mirror.server_port)


@pytest.mark.parametrize(
    ("game", "more", "message"),
    [
        ("shards", [], "has no public catalogue"),
        ("chess", [], "There is no game 'chess'"),
        ("altered", ["--language", "xx"], "languages are en, fr"),
        ("altered", ["--timeout", "-1"], "more than 0 seconds"),
    ],
)
def test_bad_options_fetch_nothing(mirror, game, more, message):
    with pytest.raises(CommandError, match=message):
        fetch(mirror.server_port, *more, game=game)
    assert mirror.asked == []


def said(port):
    err, url = io.StringIO(), f"http://127.0.0.1:{port}"
    call_command("import_cards", "altered", "--download", "--url", url, stderr=err)
    return err.getvalue()


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(download.time, "sleep", taken.append)
    return taken


def test_what_is_missing_is_reported_and_the_services_are_explained(mirror):
    text = said(mirror.server_port)
    assert "Couldn't get SETS/EMPTY/EMPTY_EN.json" in text
    assert "Couldn't get the Uniques' faction ranges" in text
    assert "Couldn't get the Frontier list" in text
    assert "CARDSITE_ONLINE=1" in text.splitlines()[-1]


def test_every_set_that_fails_is_named(mirror):
    mirror.faults = {CORE: [403], "/SETS/BISE/BISE_EN.json": [403]}
    before = stored()
    with pytest.raises(CommandError, match=r"BISE_EN\.json.*403.*\n.*CORE_EN\.json.*403"):
        fetch(mirror.server_port)
    assert stored() == before


def test_the_unlisted_set_the_ranges_and_the_latest_season_come_too(mirror):
    unique, seasons = "ALT_CORE_B_AX_90_U_7", ("frontier.s09.json", "frontier.s10.json", "x.json")
    mirror.files |= {
        "/SETS/EOLETOP/EOLETOP_EN.json": [printing("ALT_EOLETOP_P_AX_92_C")],
        "/factionRanges/CORE.json": {"AX_90": {"MU": [[1, 9]]}},
        "/formats/manifest.json": [{"id": "f", "path": path, "version": 1} for path in seasons],
        "/formats/frontier.s10.json": {"included_refs": [unique]},
    }
    assert "Frontier list of Season 10" in fetch(mirror.server_port)
    card = find_card(get_game("altered"), unique)
    assert (card.faction, card.pools) == ("muna", ("frontier",))
    assert find("ALT_EOLETOP_P_AX_92_C").origin == "imported"


@pytest.mark.parametrize("answer", ["<h1>Hello</h1>", "[7]", '{"AX_90": 7}'])
def test_nonsense_in_place_of_the_extras_is_reported_and_the_cards_come(mirror, answer):
    mirror.files |= {"/factionRanges/COREKS.json": answer, "/formats/manifest.json": answer}
    text = said(mirror.server_port)
    assert "faction ranges. COREKS.json" in text
    assert "Frontier list. manifest.json" in text
    assert find(HERON).origin == "imported"


def test_only_the_usual_catalogue_leads_to_other_hosts(altered):
    reader, mirror = altered.plugin.reader, "http://127.0.0.1:1/mine/"
    assert all(extra.url.startswith(mirror) for extra in reader.extras(mirror))
    assert not any(extra.url.startswith(reader.url) for extra in reader.extras(reader.url))


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(mirror, pauses, as_date):
    mirror.faults[CORE] = [429]
    mirror.retry_after = formatdate(time.time() + 40, usegmt=True) if as_date else "40"
    assert "asks us to wait" in said(mirror.server_port)
    assert 25 < max(pauses) <= 40


def test_a_long_retry_after_is_not_waited_for(mirror, pauses):
    mirror.faults[CORE], mirror.retry_after = [429], "3600"
    with pytest.raises(CommandError, match="asks us to wait 60 minutes"):
        fetch(mirror.server_port)
    assert (mirror.asked.count(CORE), max(pauses)) == (1, 0)
    assert mirror.asked[-1] == CORE


@pytest.fixture
def set_proxy(monkeypatch):
    """The mirror is then treated as any other host would be."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(connecting, "_is_local", lambda url: False)
    return lambda proxy: monkeypatch.setenv("all_proxy", proxy)


class Socks(StreamRequestHandler):
    """Agrees to anything, and then answers as the mirror itself."""

    def handle(self):
        self.rfile.read(3)
        self.wfile.write(self.server.greeting)
        if self.rfile.read(10):
            self.wfile.write(b"\5\0\0\1\0\0\0\0\0\0")
            self.server.uses += 1
            Mirror(self.request, self.client_address, self.server.mirror)


@pytest.fixture
def socks(mirror):
    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as server:
        server.mirror, server.uses, server.greeting = mirror, 0, b"\5\0"
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h"])
@pytest.mark.slow
def test_a_socks_proxy_works(mirror, socks, set_proxy, scheme):
    set_proxy(f"{scheme}://127.0.0.1:{socks.server_address[1]}")
    assert fetch(mirror.server_port).startswith("Imported 2 printings")
    assert socks.uses == len(mirror.asked)


def test_a_proxy_that_fails_is_named_without_its_password(mirror, socks, set_proxy):
    socks.greeting, port = b"Hello", socks.server_address[1]
    set_proxy(f"socks5://me:secret@127.0.0.1:{port}")
    with pytest.raises(CommandError, match=f"through the proxy 127.0.0.1:{port}") as caught:
        fetch(mirror.server_port)
    assert "secret" not in str(caught.value)


def test_an_odd_no_proxy_works_and_an_unknown_kind_of_proxy_says_so(mirror, set_proxy, monkeypatch):
    set_proxy(f"socks4://127.0.0.1:{mirror.server_port}")
    with pytest.raises(CommandError, match="ALL_PROXY can't be used"):
        fetch(mirror.server_port)
    monkeypatch.setenv("no_proxy", "[::1], fd00::/8,<local>,127.0.0.1")
    assert fetch(mirror.server_port).startswith("Imported 2 printings")
