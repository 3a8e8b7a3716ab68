import random

import pytest

from companions.tables import KINDS
from games import registry
from tests.visitors import Visitor

ROUTES = [
    ("get", "/tables/?code={}"),
    ("get", "/tables/{}/"),
    ("post", "/tables/{}/"),
    ("post", "/tables/{}/tap/"),
    ("post", "/tables/{}/leave/"),
    ("get", "/tables/{}/calculator/"),
    ("get", "/api/v1/tables/{}/"),
    *(("post", f"/api/v1/tables/{{}}/{end}/") for end in ("join", "taps", "leave", "calculator")),
]
POLLS = ["/tables/watch/{}/", "/api/v1/tables/watch/{}/"]


@pytest.fixture
def two_guesses(settings):
    settings.RATE_LIMITS = {"table-code": (2, 10**9)}


@pytest.mark.parametrize(("method", "route"), ROUTES)
@pytest.mark.usefixtures("two_guesses")
def test_wrong_codes_are_limited_on_every_route(lobby, as_other, method, route):
    right = lobby("shards").code
    statuses = [
        getattr(as_other, method)(route.format(code), content_type="application/json").status_code
        for code in ("wrong1", "%00", right)
    ]
    assert statuses == [404, 404, 429]


@pytest.mark.usefixtures("two_guesses")
def test_those_at_a_table_are_not_locked_out_by_a_guesser_at_their_address(match, stranger):
    host = match("shards")
    assert [stranger.get("/tables/wrong1/").status_code for _ in range(3)] == [404, 404, 429]
    assert host.visitor.get(host.url).status_code == 200
    host.tap("count", what="health", seat=1, amount=-1)
    assert stranger.get(f"/tables/watch/{host.watch}/").status_code == 200


def test_only_those_who_joined_may_change_a_table(match, as_other, stranger):
    host = match("shards")
    before = host.table
    tap = {"key": "k", "kind": "count", "what": "health", "seat": 1, "amount": -1}
    assert as_other.api("POST", f"tables/{host.code}/taps/", tap).status_code == 404
    assert stranger.api("POST", f"tables/{host.code}/taps/", tap).status_code == 401
    assert stranger.post(f"{host.url}tap/", tap).status_code == 404
    assert host.watch not in stranger.get(host.url).text
    assert host.table == before


@pytest.mark.parametrize("route", POLLS)
def test_a_poll_that_finds_no_change_is_one_query(match, route, django_assert_num_queries):
    host = match("tbdtcg")
    version = host.table["version"]
    with django_assert_num_queries(1):
        response = host.visitor.get(route.format(host.watch), {"version": version})
    assert response.status_code == 204
    assert not response.wsgi_request.session.accessed


@pytest.mark.parametrize("route", POLLS)
def test_a_poll_that_finds_a_change_only_reads(match, route, django_assert_num_queries):
    host = match("tbdtcg")
    version = host.pass_turn()["version"]
    host.visitor.get(host.url)
    with django_assert_num_queries(3) as made:
        response = host.visitor.get(route.format(host.watch), {"version": version - 1})
    assert response.json()["version"] == version
    assert all(query["sql"].startswith("SELECT") for query in made)
    assert not response.wsgi_request.session.accessed


def test_a_code_is_not_a_key_for_polling(match):
    host = match("shards")
    for key in (host.code, "%00"):
        assert Visitor().get(f"/tables/watch/{key}/").status_code == 404


@pytest.mark.parametrize("game", registry.slugs())
@pytest.mark.slow
def test_random_taps_are_applied_or_refused_and_the_board_still_draws(lobby, game):
    host, rng = lobby(game), random.Random(game)
    offer, code = registry.companion(game)
    keys = [each.key for each in (*offer.counters, *offer.transfers, *offer.dice, *code.dice)]
    table, applied = host.table, 0
    for _ in range(70):
        marks = [(table["play"] or {}).get("moves", 0), (table["undo"] or {}).get("id", 0), 0, 7]
        fields = {
            "what": rng.choice([*keys, "", "nonsense"]),
            "seat": rng.choice([0, 1, 1, 2, 2, 3]),
            "opponent": rng.randrange(4),
            "amount": rng.choice([-9999, -1, 0, 1, 2, 9999]),
            "at": rng.choice(marks),
            "values": rng.choice([{}, {}, {}, {"0-hero-forest": 3}, {"\x00": -1}]),
        }
        kind = rng.choice(KINDS if table["play"] else (*KINDS, *["start", "add_seat"] * 9))
        response = host.send(kind, **{k: v for k, v in fields.items() if rng.random() < 0.9})
        assert response.status_code in (200, 400, 409)
        if response.status_code == 200:
            table, applied = response.json(), applied + 1
            assert host.visitor.get(f"/tables/watch/{host.watch}/").status_code == 200
    assert applied > 5
