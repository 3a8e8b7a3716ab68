from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from cardsite import limits
from cardsite.accounts import rates
from tests.things import PASSWORD, call
from tests.visitors import Visitor

WRONG = {"username": "owner", "password": "a wrong phrase"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still, so that no test straddles two windows."""
    clock = SimpleNamespace(now=4_000_000_000, time=lambda: clock.now)
    monkeypatch.setattr(rates, "time", clock)
    return clock


def test_the_owner_can_change_or_lift_limits():
    changed = limits.rate_limits("sign-in=10/60, guest=off")
    assert changed["sign-in"] == (10, 60)
    assert set(limits.RATES) - set(changed) == {"guest"}
    assert limits.rate_limits("off") == {}


@pytest.mark.parametrize("setting", ["signin=1/1", "guest=5", "guest=5/0", "guest=-1/5", "on"])
def test_a_mistyped_limit_is_named(setting):
    with pytest.raises(ImproperlyConfigured, match=setting):
        limits.rate_limits(setting)


@pytest.mark.parametrize(
    "path", ["/account/sign-in/", "/admin/login/", "/account/password/", "/account/email/"]
)
def test_wrong_passwords_are_limited_until_the_window_ends(as_owner, settings, clock, path):
    settings.RATE_LIMITS = limits.rate_limits("sign-in=2/100")
    answers = [as_owner.post(path, WRONG) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[2]["Retry-After"] == "100"
    assert as_owner.post("/account/sign-in/", WRONG | {"password": PASSWORD}).status_code == 429
    assert as_owner.post(path, WRONG, REMOTE_ADDR="192.0.2.2").status_code == 200
    clock.now += 100
    assert as_owner.post(path, WRONG).status_code == 200


@pytest.mark.parametrize(
    ("name", "method", "path", "body"),
    [
        ("guest", "POST", "guests/", {}),
        ("costly", "POST", "games/altered/repair/", {"decklist": "1 Kelon Elemental"}),
        ("match", "POST", "matches/", {"game": "shards"}),
        ("table", "POST", "tables/", {"game": "shards"}),
        ("download", "GET", "account/download/", {}),
    ],
)
def test_the_api_refuses_past_a_limit_unless_it_is_lifted(
    as_owner, settings, name, method, path, body
):
    settings.RATE_LIMITS = limits.rate_limits(f"{name}=1/100")
    assert as_owner.api(method, path, body).status_code < 300
    refusal = as_owner.api(method, path, body)
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "100")
    settings.RATE_LIMITS = limits.rate_limits("off")
    assert as_owner.api(method, path, body).status_code < 300


def sign_up(visitor, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return visitor.post("/account/sign-up/", fields).status_code


def test_signing_up_is_limited(db, settings):
    settings.RATE_LIMITS = limits.rate_limits("sign-up=1/100")
    assert [sign_up(Visitor(), name) for name in ("al", "bo")] == [302, 429]


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (1, "192.0.2.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (2, "192.0.2.1", "203.0.113.9, 198.51.100.1, 192.0.2.2", "198.51.100.1"),
        (2, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (1, "192.0.2.1", "unknown", "192.0.2.1"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
        (0, "2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::/64"),
    ],
)
def test_only_trusted_proxies_name_the_client(rf, settings, proxies, peer, forwarded, address):
    settings.PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert rates.client_address(request) == address


@pytest.mark.slow
def test_forty_players_arriving_at_once_behind_one_router_reach_no_limit(db):
    for number in range(40):
        phone, tablet, name = Visitor(), Visitor(), f"player{number}"
        assert phone.post("/account/", {"name": "A guest's first write"}).status_code == 302
        if number % 4 == 0:
            code = call(phone, "POST", "tables/", {"game": "shards"})["code"]
        if number % 2:
            assert phone.api("POST", "tables/TYPO/join/").status_code == 404
        call(phone, "POST", f"tables/{code}/join/")
        call(phone, "POST", "games/altered/collection/", {"decklist": "1 Kelon Elemental"})
        call(phone, "POST", "matches/", {"game": "shards"})
        assert sign_up(phone, name) == 302
        for password, status in (("a typo", 200), (PASSWORD, 302)):
            fields = {"username": name, "password": password}
            assert tablet.post("/account/sign-in/", fields).status_code == status


@pytest.mark.slow
def test_a_limit_holds_exactly_across_workers_and_servers(site):
    limit = {"CARDSITE_RATE_LIMITS": "guest=25/9000000000"}
    with site.twin(**limit) as one, site.twin(**limit) as two:
        clients = [one.client(), two.client()]
        with clients[0], clients[1], ThreadPoolExecutor(16) as pool:
            answers = pool.map(lambda client: client.post("/api/v1/guests/"), clients * 40)
            assert Counter(answer.status_code for answer in answers) == {201: 25, 429: 55}
