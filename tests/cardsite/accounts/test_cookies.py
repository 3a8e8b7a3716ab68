import pytest
from django.conf import settings

from cardsite import environment
from tests.things import PASSWORD, call
from tests.visitors import Visitor

BROWSER = {"User-Agent": "Mozilla/5.0"}
ANOTHER_SITES = "a" * 32


def session_key(visitor):
    return visitor.cookies[settings.SESSION_COOKIE_NAME].value


def test_names_are_one_sites_own_and_the_same_on_all_its_servers(tmp_path):
    def prefix(key, file):
        return environment.cookie_prefix(key, {"ENGINE": environment.SQLITE, "NAME": file})

    ours = prefix("key", tmp_path / "a")
    assert ours == prefix("key", f"{tmp_path}/b/../a")
    assert ours not in (prefix("other key", tmp_path / "a"), prefix("key", tmp_path / "b"))


def test_a_browser_gets_only_this_sites_names_and_keeps_other_sites_cookies(owner):
    browser = Visitor(headers=BROWSER)
    theirs = dict.fromkeys(
        ("sessionid", "csrftoken", "messages", "cardsite_0_session"), ANOTHER_SITES
    )
    browser.cookies.load(theirs)
    answers = [
        browser.get("/account/download/", follow=False),
        browser.get("/account/"),
        browser.post("/account/sign-in/", {"username": "owner", "password": PASSWORD}),
        browser.post("/account/sign-out/"),
    ]
    given = {name for answer in answers for name in answer.cookies}
    names = ("session", "csrf", "messages", "left")
    assert given == {f"{settings.COOKIE_PREFIX}_{each}" for each in names}


@pytest.mark.parametrize("name", ["sessionid", "cardsite_0123abcd_session"])
def test_a_session_under_an_earlier_name_is_carried_over(as_guest, name):
    call(as_guest, "POST", "decks/altered-axiom/copy/")
    browser = Visitor(headers=BROWSER)
    browser.cookies.load({name: session_key(as_guest), "cardsite_0_session": ANOTHER_SITES})
    carried = browser.get("/healthz").cookies
    assert list(carried) == [settings.SESSION_COOKIE_NAME]
    assert carried[settings.SESSION_COOKIE_NAME]["httponly"]
    browser.cookies[name] = ANOTHER_SITES
    assert call(browser, "GET", "decks/")["count"] == 1


def test_an_earlier_name_doesnt_undo_a_sign_out(as_owner):
    as_owner.cookies["sessionid"] = session_key(as_owner)
    as_owner.post("/account/sign-out/")
    assert as_owner.api("GET", "account/").status_code == 401


@pytest.mark.parametrize(("token", "status"), [("t" * 32, 201), ("x" * 32, 403)])
def test_a_program_may_send_djangos_default_names(as_owner, token, status):
    cookie = f"sessionid={session_key(as_owner)}; csrftoken={'t' * 32}"
    answer = Visitor(enforce_csrf_checks=True).api(
        "POST", "decks/altered-axiom/copy/", HTTP_COOKIE=cookie, HTTP_X_CSRFTOKEN=token
    )
    assert answer.status_code == status


def test_a_program_finds_the_default_csrf_name_in_its_jar_after_signing_in(owner):
    program = Visitor(enforce_csrf_checks=True)
    program.get("/account/sign-in/")
    fields = {"username": "owner", "password": PASSWORD}
    program.post("/account/sign-in/", fields, HTTP_X_CSRFTOKEN=program.cookies["csrftoken"].value)
    token = program.cookies["csrftoken"].value
    assert (
        program.api("POST", "decks/altered-axiom/copy/", HTTP_X_CSRFTOKEN=token).status_code == 201
    )


def test_a_malformed_session_cookie_is_no_session(stranger):
    cookie = f'{settings.SESSION_COOKIE_NAME}="abcdefgh\\000"; sessionid="abcdefgh\\000"'
    assert stranger.api("GET", "account/", HTTP_COOKIE=cookie).status_code == 401
