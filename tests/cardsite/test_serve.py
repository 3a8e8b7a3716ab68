import signal
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from cardsite import network
from tests.serving import POSTGRES, Site
from tests.things import advance, call, look_at, make_things, submit

pytestmark = pytest.mark.slow

KEY = {"CARDSITE_SECRET_KEY": "the same on every machine"}


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Two servers started together on one empty database, each with its own data folder."""
    one = Site(tmp_path_factory.mktemp("one"), 1, **KEY)
    two = one.twin(tmp_path_factory.mktemp("two"), **KEY)
    with ExitStack() as stack:
        for server in (one, two):
            stack.callback(server.launch().stop)
        yield one.wait(), two.wait()


def test_of_two_first_starts_only_one_prepares(pair):
    said = "".join(server.log.read_text() for server in pair)
    assert said.count("Preparing the database") == said.count("Loaded Altered") == 1
    for server in pair:
        assert f"Cardsite is at {server.url}/" in said
        with server.client() as client:
            assert call(client, "GET", "games/")["count"] == 5


def test_two_servers_agree_on_decks_matches_tables_and_search(pair):
    with pair[0].client() as one, pair[1].client() as two:
        submit(one, "/account/", name="A guest's first write")
        two.cookies = one.cookies
        things = make_things(one)
        seen = look_at(two, things)
        assert look_at(one, things) == seen

        call(two, "PATCH", things["deck"], {"name": "Renamed"})
        advance(two, seen["match"], 2)
        tap = {"key": "2", "kind": "count", "what": "health", "seat": 1, "amount": -5}
        for client in (two, one):
            call(client, "POST", f"{things['table']}taps/", tap)
        now = look_at(one, things)
        assert now == look_at(two, things)
        assert now["deck"]["name"] == "Renamed"
        assert now["match"]["version"] == seen["match"]["version"] + 2
        assert now["table"]["seats"][0]["counters"]["health"] == 45

        searches = {"rules": "rules/search/?q=quokka", "cards": "games/altered/cards/?q=quokka"}
        for client in (one, two):
            assert [found["count"] for found in look_at(client, searches).values()] == [0, 0]
        edit = (
            "rule = Rule.objects.first(); rule.body += ' A quokka.'; rule.save();"
            "card = Card.objects.first(); card.name = 'Quokka'; card.save()"
        )
        assert pair[0].command("shell", "-c", edit).returncode == 0
        found = look_at(one, searches)
        assert found == look_at(two, searches)
        assert [each["count"] for each in found.values()] == [1, 1]


@pytest.mark.skipif(not POSTGRES, reason="needs TEST_DATABASE_URL")
def test_a_server_outlives_its_database_going_away(pair):
    import psycopg

    name = urlsplit(pair[0].environment["DATABASE_URL"]).path[1:]
    cut = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
    with pair[0].guest() as client, psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(cut, [name])
        call(client, "POST", "decks/altered-axiom/copy/")

        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(cut, [name])
        status = client.get("/healthz").status_code
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert status == 503
        deadline = time.monotonic() + 30
        while not client.get("/healthz").is_success:
            assert time.monotonic() < deadline
        assert call(client, "GET", "decks/")["count"] == 1


def test_serving_a_network_invites_phones_and_answers_to_the_machines_names(site):
    server, addresses = site.twin(PYTHONIOENCODING="utf-8"), network.local_addresses()
    try:
        with server.start("--host", "0.0.0.0").client() as client:
            for host in (*addresses, *network.local_names(), "localhost"):
                assert client.get("/", headers={"Host": f"{host}:{server.port}"}).is_success
            refusal = client.get("/", headers={"Host": "other.example.org"})
            assert (refusal.status_code, "CARDSITE_ALLOWED_HOSTS" in refusal.text) == (400, True)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
    finally:
        server.stop()
    said = server.log.read_text("utf-8")
    assert "Preparing" not in said
    assert all(f"http://{address}:{server.port}/" in said for address in addresses)
    assert ("█ ▄▄▄▄▄ █" if addresses else "on no network") in said.replace("▀", "▄")


def test_a_busy_port_is_refused(site):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        failure = site.command("serve", "--port", port)
    assert failure.returncode == 1
    assert f"Can't listen on 127.0.0.1 port {port}" in failure.stderr
    assert "Traceback" not in failure.stderr
