import html
import re

import pytest
from django.conf import settings

from cardsite.accounts.models import User
from tests.things import PASSWORD, call
from tests.visitors import Visitor

OWNER = {"username": "owner", "password": PASSWORD}
PAGE = "http://testserver/decks/new/"


def open_page(visitor):
    return visitor.get("/account/").context["drawn_for"]()


def write(visitor, mark):
    headers = {"X-Drawn-For": mark, "HX-Request": "true", "Referer": PAGE}
    return visitor.post("/account/", {"name": "Mine"}, headers=headers)


def sign_in_link(page):
    return html.unescape(re.search('href="(/account/sign-in/.*?)"', page.text)[1])


def sign_out(visitor):
    visitor.post("/account/sign-out/")


def sign_out_and_become_a_guest(visitor):
    sign_out(visitor)
    visitor.post("/account/", {"name": "A guest's"})


def change_password_elsewhere(visitor):
    User.objects.update(password="changed")


@pytest.mark.parametrize("end", [sign_out, sign_out_and_become_a_guest, change_password_elsewhere])
def test_a_write_for_someone_who_has_left_is_refused_and_offers_sign_in(as_owner, end):
    mark = open_page(as_owner)
    end(as_owner)
    users = User.objects.count()
    for _ in range(2):
        answer = write(as_owner, mark)
        assert (answer.status_code, "signed out" in answer.json()["detail"]) == (403, True)
    assert (User.objects.count(), User.objects.filter(tokens__name="Mine").count()) == (users, 0)
    assert as_owner.post(answer.json()["sign_in"], {**OWNER, "drawn_for": mark}).status_code == (
        200 if end is change_password_elsewhere else 302
    )


def test_after_signing_in_again_the_page_works(as_owner, owner):
    mark = open_page(as_owner)
    sign_out(as_owner)
    assert as_owner.post(write(as_owner, mark).json()["sign_in"], OWNER).url == PAGE
    write(as_owner, mark)
    assert owner.tokens.count() == 1


@pytest.mark.parametrize("signs_out_first", [True, False])
def test_a_members_page_does_not_write_for_the_next_to_sign_in(as_owner, other, signs_out_first):
    other.set_password(PASSWORD)
    other.save()
    mark = open_page(as_owner)
    if signs_out_first:
        sign_out(as_owner)
    assert as_owner.post("/account/sign-in/", OWNER | {"username": "other"}).status_code == 302
    assert write(as_owner, mark).status_code == 403
    assert not other.tokens.exists()
    write(as_owner, open_page(as_owner))
    assert other.tokens.count() == 1


def test_a_guests_page_writes_for_the_member_that_they_become(stranger, owner):
    write(stranger, "")
    mark = open_page(stranger)
    stranger.post("/account/sign-in/", OWNER)
    write(stranger, mark)
    assert owner.tokens.count() == 2


def test_a_form_without_scripts_is_refused_too(owner):
    browser = Visitor(enforce_csrf_checks=True)
    browser.force_login(owner)
    token = {"csrfmiddlewaretoken": str(browser.get("/account/").context["csrf_token"])}
    browser.post("/account/sign-out/", token)
    answer = browser.post("/account/", {"name": "Mine", **token}, headers={"Referer": PAGE})
    assert (answer.status_code, "You are signed out" in answer.text) == (403, True)
    assert sign_in_link(answer).endswith("%2Fdecks%2Fnew%2F")
    assert User.objects.count() == 1


@pytest.mark.parametrize("has_session", [False, True])
def test_a_newcomers_page_goes_on_working_once_they_are_a_guest(stranger, has_session):
    if has_session:
        stranger.cookies[settings.SESSION_COOKIE_NAME] = stranger.session.session_key
    mark = open_page(stranger)
    assert bool(mark) == has_session
    write(stranger, mark)
    write(stranger, mark)
    write(stranger, open_page(stranger))
    assert User.objects.get().tokens.count() == 3


@pytest.mark.parametrize("visitor", ["stranger", "as_guest"])
def test_not_found_offers_sign_in_and_comes_back(request, as_owner, visitor):
    visitor = request.getfixturevalue(visitor)
    path = f"/decks/{call(as_owner, 'POST', 'decks/altered-axiom/copy/')['id']}/?a=1&b=2"
    missing = visitor.get(path)
    assert missing.status_code == 404
    back = visitor.post(sign_in_link(missing), OWNER, follow=True)
    assert (back.redirect_chain, back.status_code) == ([(path, 302)], 200)


def test_a_member_is_not_asked_to_sign_in(as_owner):
    assert "sign in" not in as_owner.get("/decks/0123/").text.lower()
