"""Walks every route as people who have no business with the owner's things."""

import pytest
from django.apps import apps

from cardsite.accounts.models import ApiToken, User
from play.friends.company import poll_key
from tests.site.routes import (
    KELON,
    SECRET,
    kind_of,
    make_private_things,
    parameters,
    path_for,
    patterns,
)
from tests.visitors import Visitor

METHODS = ("get", "post", "put", "patch", "delete")
# Whoever is given one of these keys is meant to get in.
KEYS = {"link", "watch", "invite", "event_link", "event_place", "event_screen"}
SIGNS_OUT = "account/sign-out/"


@pytest.fixture
def things(owner, as_owner, settings):
    settings.RATE_LIMITS = {}
    made = make_private_things(as_owner)
    ApiToken.issue(owner, SECRET)
    return made | {"token": str(owner.tokens.get().pk)}


@pytest.fixture(params=["a stranger", "another member", "a guest's token"])
def intruder(request, db):
    if request.param == "a guest's token":
        key = ApiToken.issue(User.create_guest(), "A token")
        return Visitor(headers={"Authorization": f"Token {key}"})
    return request.getfixturevalue("stranger" if request.param == "a stranger" else "as_other")


def kinds_in(route):
    return {kind_of(route, name) for name in parameters(route)} - {None}


def stored():
    labels = ("decks", "play", "campaigns", "companions", "events")
    models = [ApiToken, *(m for label in labels for m in apps.get_app_config(label).get_models())]
    return {(model, repr(row)) for model in models for row in model._base_manager.values_list()}


def test_the_owner_reaches_every_route_so_the_walk_is_real(things, as_owner):
    routes = [route for route in patterns() if kinds_in(route)]
    asked = {"from": things["deck"], "code": KELON, "key": poll_key(things["match"])}

    def is_reached(path):
        # A hint or a review isn't there until it is asked for.
        if as_owner.get(path, asked).status_code != 404:
            return True
        return as_owner.post(path, {}, content_type="application/json").status_code == 400

    assert len(routes) > 60
    assert [route for route in routes if not is_reached(path_for(route, things))] == []


def test_nothing_private_can_be_read_or_changed(intruder, things):
    before = stored()
    deck = things["deck"]
    body = {
        "name": "Mine now",
        "quantity": 1,
        "version": 2,
        "add": KELON,
        "kind": "note",
        "text": "x",
    }
    body |= {
        "game": "altered",
        "deck": deck,
        "from": deck,
        "link": deck,
        "deleted": deck,
        "key": "1",
    }
    for route in patterns():
        kinds = kinds_in(route)
        if kinds & KEYS or route == SIGNS_OUT:
            continue
        # A table's code invites: its page offers a seat. Until one is taken, nothing else opens.
        invites = route in ("tables/<str:code>/", "api/v1/tables/<str:code>/join/")
        for method in METHODS[: 0 if invites else None]:
            as_json = route.startswith("api/") and method != "get"
            options = {"content_type": "application/json"} if as_json else {}
            answer = getattr(intruder, method)(path_for(route, things), body, **options)
            text = "" if answer.streaming else answer.text
            assert SECRET.lower() not in text.lower(), (method, route)
            refusals = (401, 404, 405) if kinds else range(200, 500)
            assert answer.status_code in refusals, (method, route)
    assert before <= stored()


def test_a_private_deck_cannot_be_borrowed_through_ones_own_things(as_other, things):
    deck = things["deck"]
    borrowings = [
        ("matches/", {"game": "altered", "decks": [deck]}),
        ("playtests/", {"deck": deck}),
        ("playtests/", {"deck": "altered-muna", "opponents": [deck]}),
    ]
    for path, body in borrowings:
        assert as_other.api("POST", path, body).status_code in (400, 404), path
    assert as_other.api("GET", f"decks/altered-muna/diff/?from={deck}").status_code == 404
