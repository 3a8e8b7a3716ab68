import itertools
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from tests.serving import Site
from tests.things import advance, call, make_things


class Writers:
    """Each writes to one kind of thing. `counts` has the least that the site must hold of each."""

    def __init__(self, client):
        self.client, self.paths, self.keys = client, make_things(client), itertools.count(2)
        self.code = self.get("deck")["cards"][1]["code"]
        self.counts, self.new_decks = self.stored(), []
        self.writes = {"deck": self.edit, "campaign": self.note, "table": self.tap}
        self.writes |= {"match": self.step, "new": self.create}

    def get(self, kind):
        return call(self.client, "GET", self.paths[kind])

    def stored(self):
        return {kind: self.get(kind)["version"] for kind in ("deck", "campaign", "table", "match")}

    def edit(self):
        body = {"notes": f"Edit {next(self.keys)}"}
        return call(self.client, "PATCH", self.paths["deck"], body)

    def note(self):
        body = {"version": self.counts["campaign"], "kind": "note", "text": "A note"}
        return call(self.client, "POST", f"{self.paths['campaign']}entries/", body)

    def tap(self):
        amount = 1 if self.counts["table"] % 2 else -1
        tap = {"key": str(next(self.keys)), "kind": "count", "what": "health", "amount": amount}
        return call(self.client, "POST", f"{self.paths['table']}taps/", tap | {"seat": 1})

    def step(self):
        match = self.get("match")
        return match if match["result"] else advance(self.client, match, 1)

    def create(self):
        deck = call(self.client, "POST", "decks/altered-axiom/copy/")
        self.new_decks.append(deck["id"])
        return deck

    def until_cut_off(self, kind, begun):
        with suppress(httpx.TransportError):
            while True:
                self.counts[kind] = self.writes[kind]()["version"]
                begun.set()


@pytest.mark.slow
def test_twenty_kills_in_a_stream_of_writes_lose_nothing_acknowledged(tmp_path):
    moments = random.Random(1)
    with Site(tmp_path) as site, site.guest() as client, ThreadPoolExecutor(5) as pool:
        writers = Writers(client)
        for _ in range(20):
            begun = {kind: threading.Event() for kind in writers.writes}
            streams = [pool.submit(writers.until_cut_off, *each) for each in begun.items()]
            under_way = all(event.wait(30) for event in begun.values())
            time.sleep(moments.uniform(0, 0.15))
            site.stop()
            for stream in streams:
                stream.result()
            assert under_way
            site.start()
            for kind, version in writers.stored().items():
                # The write in flight may have been saved without being acknowledged.
                assert version - writers.counts[kind] in (0, 1), kind
                writers.counts[kind] = version

        for deck in writers.new_decks:
            assert call(client, "GET", f"decks/{deck}/")["verdict"]["legal"]
        edits = call(client, "GET", f"{writers.paths['deck']}edits/")["count"]
        assert edits == writers.counts["deck"] - 1
        log = call(client, "GET", f"{writers.paths['campaign']}export/")["log"]
        assert len(log) == writers.counts["campaign"] - 1
    assert "Traceback" not in site.log.read_text()
    if not site.environment["DATABASE_URL"]:
        with closing(sqlite3.connect(tmp_path / "cardsite.sqlite3")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []


@pytest.mark.slow
def test_fifty_writers_at_once_all_succeed(site):
    together, logged = threading.Barrier(50), len(site.log.read_text())

    def write(number):
        with site.guest() as own:
            together.wait(120)
            make_things(own)
            return call(host, "PATCH", f"decks/{deck['id']}/", {"notes": f"By {number}"})["version"]

    with site.guest() as host, ThreadPoolExecutor(50) as pool:
        deck = call(host, "POST", "decks/altered-axiom/copy/")
        assert sorted(pool.map(write, range(50))) == list(range(2, 52))
    assert "locked" not in site.log.read_text()[logged:]
