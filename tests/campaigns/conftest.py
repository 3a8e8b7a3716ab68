import re
from html import unescape
from html.parser import HTMLParser

import pytest
from django.utils.html import strip_tags

from tests.visitors import Visitor


class FilledIn(HTMLParser):
    """What a browser would send for the entry form, untouched."""

    def __init__(self, response):
        super().__init__()
        self.fields, self.name, self.in_text = {}, None, False
        self.feed(response.text[response.text.index("entry-form") :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.name, self.in_text = given.get("name", self.name), tag == "textarea"
        is_choice = tag == "option" or given.get("type") in ("radio", "checkbox")
        if {"checked", "selected"} & set(given) or (tag == "input" and not is_choice):
            self.fields.setdefault(self.name, []).append(given.get("value", "on" * is_choice))

    def handle_data(self, text):
        if self.in_text:
            self.fields[self.name], self.in_text = [text], False


def words(response):
    return " ".join(unescape(strip_tags(response.text)).split())


def sure(response):
    """What the page sends back to say that it has asked."""
    return re.search(r'name="sure" value="(\w+)"', response.text)[1]


def joined(table, role, visitor=None, name=""):
    visitor = visitor or Visitor()
    assert visitor.post(table.link(role)["url"], {"name": name}).url == table.url
    return visitor


class Table:
    """One visitor's campaign, through the API."""

    def __init__(self, visitor, state):
        self.visitor, self.state = visitor, state
        self.path, self.url = f"campaigns/{state['id']}/", state["url"]

    @property
    def progress(self):
        return self.state["progress"]

    @property
    def statuses(self):
        return [entry["status"] for entry in self.state["entries"]]

    def refresh(self):
        self.state = self.visitor.api("GET", self.path).json()
        return self.state

    def send(self, kind, **fields):
        body = {"version": self.state["version"], "kind": kind, **fields}
        return self.visitor.api("POST", f"{self.path}entries/", body)

    def add(self, kind, **fields):
        """Gives the id of the latest entry."""
        answer = self.send(kind, **fields)
        assert answer.status_code == 201, answer.json()
        self.state = answer.json()
        return self.state["entries"][-1]["id"]

    def correct(self, entry, **changes):
        self.add("correction", entry=entry, changes=changes)

    def refusal(self, kind, **fields):
        before, answer = self.state["version"], self.send(kind, **fields)
        assert answer.status_code == 400
        assert self.refresh()["version"] == before
        return answer.json()["detail"]

    def link(self, role):
        return self.visitor.api("POST", f"{self.path}links/", {"role": role}).json()

    def export(self):
        return self.visitor.api("GET", f"{self.path}export/").json()

    def page(self, path=""):
        return words(self.visitor.get(self.url + path))

    def fill(self, path, **changes):
        """Opens a form, changes these fields and sends it."""
        url = path if path.startswith("/") else self.url + path
        answer = self.visitor.post(url, FilledIn(self.visitor.get(url)).fields | changes)
        self.refresh()
        return answer

    def tap(self, **button):
        """Follows the redirect, which may lead to a question."""
        answer = self.visitor.get(self.post("tap/", **button).url)
        self.refresh()
        return answer

    def post(self, path, **fields):
        """Sends a page's form, as a browser without scripts would."""
        usual = {"version": self.state["version"], "date": "2026-03-01"}
        return self.visitor.post(self.url + path, usual | fields)


@pytest.fixture
def start(as_owner):
    def make(game, campaign, players=("Ana", "Bo")):
        body = {"game": game, "campaign": campaign, "name": "Thursdays", "players": list(players)}
        answer = as_owner.api("POST", "campaigns/", body)
        assert answer.status_code == 201, answer.json()
        return Table(as_owner, answer.json())

    return make


@pytest.fixture
def saga(start):
    return start("shards", "saga")


@pytest.fixture
def shadow(start):
    return start("shards", "shadow-of-salvation")


@pytest.fixture
def missions(start):
    return start("troopers", "missions", ["Ana"])


@pytest.fixture
def league(start):
    return start("altered", "league", ["Ana", "Bo", "Cy"])


@pytest.fixture
def busy(saga, shadow, missions, league):
    """A campaign of each kind. Between them they hold every kind of entry."""
    saga.add("game", winner="Ana", objectives=["fast-play"], note="Close — “very”.")
    saga.add("objective", objective="three-champions")
    saga.add("add-objective", text="Win twice in a row.")
    saga.add("edit-objective", objective="mastery-20", text="Reach 25 Mastery.")
    saga.add("skip")
    saga.add("set-objectives", texts=["Recruit two Relics.", "Bring cake."])
    saga.add("open-all")
    joined = saga.add("player", name="Zoë")
    saga.add("rename", player="Bo", name="Bob")
    saga.add("leave", player="Ana")
    saga.add("game", winner="Zoë")
    saga.correct(saga.add("note", text="Line one\nLine two"), text="Line one\nLine 2")
    saga.add("retraction", entry=joined)
    saga.add("restoration", entry=joined)
    saga.add("retraction", entry=1)
    shadow.add("team", leader="Bo", difficulty="heroic")
    shadow.add("battle", boss="Vox", result="lost", next="page 12")
    shadow.add("battle", result="won")
    shadow.add(
        "deck-change", player="Ana", add={"Kiln Drone": 1, "Odd Gift": 2}, remove={"Crystal": 2}
    )
    missions.add("attempt", result="won")
    missions.add("mission", number="2.1", name="Rome", era="Rome", checklist=["Shuffle.", "Draw."])
    missions.add("deck-change", remove={"Doc": 1})
    league.add("deck", player="Ana", name="Ramp")
    league.add("result", players=["Ana", "Bo"], winners=["Ana"])
    league.add("finish")
    return saga, shadow, missions, league
