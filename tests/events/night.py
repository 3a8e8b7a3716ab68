"""An event that is run through the API, and a state that is run without a database."""

from datetime import UTC, datetime

from cardsite.accounts.models import User
from events import entries, pairing
from events.entries import Outcome, Settings, Written
from events.state import State
from tests.visitors import signed_in

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
MUNA, AXIOM = "altered-muna", "altered-axiom"


class Night:
    """Players go by their ids, which count from 1. Phone 0 is the organiser's."""

    def __init__(self, organiser, players=0, deck=None, **settings):
        made = organiser.api("POST", "events/", {"game": "altered", "name": "Friday", **settings})
        assert made.status_code == 201, made.text
        self.id, self.key, self.phones = made.json()["id"], made.json()["key"], [organiser]
        self.url = f"/events/{self.id}/"
        for name in NAMES[:players]:
            self.join(name, deck=deck)

    def join(self, name, **more):
        phone = signed_in(User.create_guest())
        answer = phone.api("POST", "events/join/", {"key": self.key, "name": name, **more})
        if answer.status_code == 200:
            self.phones.append(phone)
        return answer

    def get(self, path="", by=0):
        return self.phones[by].api("GET", f"events/{self.id}/{path}")

    def look(self, by=0):
        return self.get(by=by).json()

    def post(self, path, by=0, expect=200, **body):
        answer = self.phones[by].api("POST", f"events/{self.id}/{path}/", body)
        assert answer.status_code == expect, answer.text
        return answer.json()

    def act(self, kind, **more):
        return self.post("actions", kind=kind, **more)

    def pair(self, **more):
        return self.post("rounds", version=self.look()["version"], **more)

    def report(self, winner, by=0, round=1, table=1, **more):
        return self.post("results", by, round=round, table=table, winner=winner, **more)

    def play_round(self):
        """The lower id wins."""
        rounds = self.pair()["rounds"]
        for table in rounds[-1]["tables"]:
            seen = self.report(min(table["players"]), 0, len(rounds), table["number"])
        return seen


class Bare:
    def __init__(self, players, seed=1, **settings):
        self.state, self.seed = State(), seed
        self.write(entries.Configure(Settings(**settings)))
        for _ in range(players):
            self.join()

    def write(self, entry, by=0):
        self.state.apply(Written(entry, datetime(2026, 1, 1, tzinfo=UTC), by))

    def join(self):
        self.write(entries.Join(self.state.last_player + 1))

    def pair(self):
        self.write(pairing.next_round(self.state, self.seed))
        return [table.players for table in self.state.current.tables]

    def decide(self, winner_of=min):
        played = self.state.current
        for table in played.waiting:
            self.write(
                entries.Report(played.number, table.number, Outcome(winner_of(table.players)))
            )

    def play(self, *tables):
        """Each table is its players, winner first. A set is a draw."""
        self.write(entries.Pair(tuple(map(tuple, tables))))
        self.decide(lambda players: None if set(players) in tables else players[0])
