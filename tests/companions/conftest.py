from itertools import count

import pytest

from companions import tables


class Time:
    def __init__(self):
        self.now = 1_800_000_000_000

    def passes(self, seconds):
        self.now += round(seconds * 1000)


class Device:
    """Someone at a table, through the API."""

    keys = count()

    def __init__(self, visitor, joined):
        assert joined.status_code in (200, 201), joined.content
        self.visitor, self.code, self.watch = visitor, joined.json()["code"], joined.json()["watch"]
        self.url = f"/tables/{self.code}/"

    def send(self, kind, **fields):
        tap = {"key": str(next(self.keys)), "kind": kind, **fields}
        return self.visitor.api("POST", f"tables/{self.code}/taps/", tap)

    def tap(self, kind, **fields):
        response = self.send(kind, **fields)
        assert response.status_code == 200, response.json()["detail"]
        return response.json()

    def refusal(self, kind, status=409, **fields):
        response = self.send(kind, **fields)
        assert response.status_code == status
        return response.json()["detail"]

    def invite(self, visitor, **fields):
        return Device(visitor, visitor.api("POST", f"tables/{self.code}/join/", fields))

    @property
    def table(self):
        return self.visitor.api("GET", f"tables/{self.code}/").json()

    def each(self, field):
        return [seat.get(field, seat["counters"].get(field)) for seat in self.table["seats"]]

    def pass_turn(self, kind="pass"):
        return self.tap(kind, at=self.table["play"]["moves"])

    def leave(self):
        assert self.visitor.api("POST", f"tables/{self.code}/leave/").status_code == 204

    @property
    def page(self):
        return " ".join(self.visitor.get(self.url).text.split())

    def undo(self):
        return self.tap("undo", at=self.table["undo"]["id"])


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(tables, "now", lambda: time.now)
    return time


@pytest.fixture
def lobby(as_owner, time):
    def open_lobby(game, **fields):
        body = {"game": game, "name": "Ada", **fields}
        return Device(as_owner, as_owner.api("POST", "tables/", body))

    return open_lobby


@pytest.fixture
def match(lobby):
    def start(game, others=("Bo",), **settings):
        host = lobby(game)
        for name in others:
            host.tap("add_seat", name=name)
        host.tap("start", values=settings)
        return host

    return start
