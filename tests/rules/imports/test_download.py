"""Every download here goes to a loopback port of the test's own."""

import io
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError, call_command

from rules.imports import download
from rules.library import get_game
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
def test_a_lasting_fault_changes_nothing(mirror, fault, message, tries):
    before, mirror.faults[CORE] = stored(), [fault] * 9
    with pytest.raises(CommandError, match=f"CORE_EN.json from 127.0.0.1.*{message}"):
        fetch(mirror.server_port)
    assert (mirror.asked.count(CORE), stored()) == (tries, before)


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
