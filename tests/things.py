"""Makes one of everything through the API, for a test client or a real one."""

import re

from django.test import Client

PASSWORD = "a long phrase"
NOTES = 'Tabs\tand "quotes", a \\N, 名前 and 🎲\non two lines'


def call(client, method, path, body=None):
    if isinstance(client, Client):
        answer = client.api(method, path, body)
    else:
        csrf = {"X-CSRFToken": client.cookies.get("csrftoken", "")}
        answer = client.request(method, f"/api/v1/{path}", json=body, headers=csrf)
    assert answer.status_code < 300, answer.text
    return answer.json() if answer.content else None


def submit(client, path, **fields):
    """Opens a page of a real site and sends its form."""
    token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', client.get(path).text)[1]
    return client.post(path, data={"csrfmiddlewaretoken": token, **fields})


def advance(client, match, steps):
    for _ in range(steps):
        option = {"option": match["choice"]["options"][0]["id"]} if match["choice"] else {}
        body = {"version": match["version"], **option}
        match = call(client, "POST", f"matches/{match['id']}/advance/", body)
    return match


def make_things(client, steps=3):
    """The API path of each thing, by its kind."""
    deck = call(client, "POST", "decks/altered-axiom/copy/")
    path, code = f"decks/{deck['id']}/", deck["cards"][1]["code"]
    call(client, "PUT", f"{path}cards/{code}/", {"quantity": 7})
    details = {"name": "../Été: 1", "notes": NOTES, "tags": ["aggro"], "sharing": "public"}
    call(client, "PATCH", path, details)
    call(client, "POST", f"{path}versions/", {"name": "First draft"})
    call(client, "PUT", f"games/altered/collection/{code}/", {"quantity": 4})
    match = advance(client, call(client, "POST", "matches/", {"game": "shards", "seed": 1}), steps)
    league = {"game": "altered", "campaign": "league", "name": "Fridays", "players": ["Al", "Bo"]}
    campaign = call(client, "POST", "campaigns/", league)
    note = {"version": campaign["version"], "kind": "note", "text": NOTES}
    call(client, "POST", f"campaigns/{campaign['id']}/entries/", note)
    call(client, "POST", f"campaigns/{campaign['id']}/links/", {"role": "edit"})
    table = call(client, "POST", "tables/", {"game": "shards", "name": "Al"})
    call(client, "POST", f"tables/{table['code']}/taps/", {"key": "1", "kind": "start"})
    event = call(client, "POST", "events/", {"game": "altered", "name": "Cup", "minutes": 0})
    call(client, "POST", "events/join/", {"key": event["key"], "name": "Al", "deck": deck["id"]})
    event = call(client, "POST", f"events/{event['id']}/players/", {"name": "Bo"})
    call(client, "POST", f"events/{event['id']}/rounds/", {"version": event["version"]})
    call(client, "POST", f"events/{event['id']}/results/", {"round": 1, "table": 1, "winner": 1})
    return {
        "event": f"events/{event['id']}/",
        "deck": path,
        "collection": "games/altered/collection/",
        "match": f"matches/{match['id']}/",
        "campaign": f"campaigns/{campaign['id']}/",
        "table": f"tables/{table['code']}/",
    }


def look_at(client, things):
    return {kind: call(client, "GET", path) for kind, path in things.items()}
