"""Every route of the site, filled in with one user's private things."""

import re

from django.urls import get_resolver

from games.engine.scenarios import scenarios
from tests.things import advance, call

SECRET = "Hushword"  # in the name of each private thing
KELON, UNIQUE = "ALT_CORE_B_AX_04_C", "ALT_CORE_B_AX_04_U_12"


def patterns(urls=None, prefix=""):
    for each in get_resolver().url_patterns if urls is None else urls:
        route = prefix + str(each.pattern)
        if route == "admin/":
            yield route
        elif hasattr(each, "url_patterns"):
            yield from patterns(each.url_patterns, route)
        else:
            yield route


def make_private_things(client, playtest=True):
    """The id of each, by its kind. A playtest goes on writing in the background."""
    deck = call(client, "POST", "decks/altered-axiom/copy/")["id"]
    call(client, "PATCH", f"decks/{deck}/", {"name": SECRET, "notes": SECRET, "tags": [SECRET]})
    call(client, "POST", f"decks/{deck}/versions/", {"name": SECRET})
    call(client, "PUT", f"games/altered/collection/{KELON}/", {"quantity": 2})
    match = advance(
        client, call(client, "POST", "matches/", {"game": "altered", "decks": [deck], "seed": 1}), 9
    )
    with_friend = {"game": "tbdtcg", "players": ["human", "friend"]}
    [invite] = call(client, "POST", "matches/", with_friend)["invites"]
    saga = {"game": "shards", "campaign": "saga", "name": SECRET, "players": [SECRET, "Bo"]}
    campaign = call(client, "POST", "campaigns/", saga)
    note = {"version": campaign["version"], "kind": "note", "text": SECRET}
    call(client, "POST", f"campaigns/{campaign['id']}/entries/", note)
    table = call(client, "POST", "tables/", {"game": "altered", "name": SECRET})
    event = call(client, "POST", "events/", {"game": "altered", "name": SECRET})
    players = f"events/{event['id']}/players/"
    call(client, "POST", players, {"name": SECRET, "deck": deck})
    call(client, "POST", players, {"name": "Bo"})
    test = (
        call(client, "POST", "playtests/", {"deck": deck, "games": 2, "seed": 1})
        if playtest
        else {}
    )
    return {
        "deck": deck,
        "match": match["id"],
        "invite": invite["key"],
        "playtest": test.get("id"),
        "campaign": campaign["id"],
        "link": call(client, "POST", f"campaigns/{campaign['id']}/links/", {"role": "view"})["key"],
        "table": table["code"],
        "watch": table["watch"],
        "event": event["id"],
        "event_link": event["key"],
        "event_place": call(client, "GET", f"{players}2/")["key"],
        "event_screen": event["screen_url"].split("/")[-2],
        "token": "1",
    }


def kind_of(route, name):
    """Which kind of private thing a route's parameter names, if any."""
    by_name = {"deck_id": "deck", "match_id": "match", "test_id": "playtest", "token_id": "token"}
    by_place = {"matches": "match", "playtests": "playtest", "campaigns": "campaign"}
    by_name |= {"event_id": "event", "join_key": "event_link"}
    by_name |= {"place_key": "event_place", "screen_key": "event_screen"}
    if name == "id":
        return by_place[route.removeprefix("api/v1/").split("/")[0]]
    if route.startswith("play/join/"):
        return "invite"
    if "tables/" in route:
        return {"code": "table", "key": "watch"}[name]
    return {**by_name, "campaign_id": "campaign", "key": "link"}.get(name)


def parameters(route):
    return re.findall(r"[<{](?:\w+:)?(\w+)[>}]", route)


def values_for(route, things):
    """A new kind of parameter fails here, so that no route escapes the walk."""
    public = {
        **dict.fromkeys(("game", "slug", "game_slug"), "altered"),
        **({"slug": "league"} if route.startswith("campaigns/") else {}),
        "code": UNIQUE if "/enter/" in route else KELON,
        "rule_id": "deck.rares",
        "scenario_id": next(iter(scenarios("altered"))),
        "kind": "game",
        "entry_id": "1",
        "number": "1",
        "seat": "1",
        "role": "view",
        "uidb64": "MQ",
        "token": "a-b",
    }
    kinds = {name: kind_of(route, name) for name in parameters(route)}
    return {name: things[kind] if kind else public[name] for name, kind in kinds.items()}


def path_for(route, things):
    values = values_for(route, things)
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: values[found[1]], route)
