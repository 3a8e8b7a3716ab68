import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.utils import timezone

from cardsite.accounts.models import User
from tests.things import PASSWORD, call, look_at, make_things, submit
from tests.visitors import Visitor, signed_in


def sign_up(visitor, username="newcomer", password=PASSWORD):
    fields = {"username": username, "password1": password, "password2": password}
    return visitor.post("/account/sign-up/", fields)


def sign_in(visitor, password=PASSWORD, path="/account/sign-in/"):
    return visitor.post(path, {"username": "owner", "password": password})


def who(visitor, **extra):
    return visitor.api("GET", "account/", **extra).json().get("username")


def test_signing_up_signs_in(stranger):
    assert sign_up(stranger).url == "/decks/"
    assert who(stranger) == "newcomer"


@pytest.mark.parametrize(
    ("username", "password", "message"),
    [
        ("OWNER", PASSWORD, "already exists"),
        ("two words", PASSWORD, "Enter a valid username"),
        ("nul\0", PASSWORD, "Null characters"),
        ("newcomer", "short", "too short"),
        ("newcomer", "password123", "too common"),
    ],
)
def test_a_refused_sign_up_says_why(stranger, owner, username, password, message):
    assert message in sign_up(stranger, username, password).text
    assert User.objects.count() == 1


def test_only_the_right_password_signs_in_and_signing_out_ends_it(stranger, owner):
    assert "correct username and password" in sign_in(stranger, "a wrong phrase").text
    assert who(stranger) is None
    sign_in(stranger)
    assert who(stranger) == "owner"
    stranger.post("/account/sign-out/")
    assert who(stranger) is None


@pytest.mark.parametrize(("wanted", "given"), [("/play/", "/play/"), ("//a.invalid/", "/decks/")])
def test_signing_in_leads_only_to_this_site(stranger, owner, wanted, given):
    assert sign_in(stranger, path=f"/account/sign-in/?next={wanted}").url == given


@pytest.mark.parametrize("way", ["sign-up", "/account/sign-in/", "/admin/login/"])
def test_a_guests_things_follow_them_in(as_guest, owner, way):
    User.objects.filter(pk=owner.pk).update(is_staff=True)
    things = make_things(as_guest)
    before = look_at(as_guest, things)
    sign_up(as_guest) if way == "sign-up" else sign_in(as_guest, path=way)

    assert not User.objects.filter(is_guest=True).exists()
    member = User.objects.get(username=who(as_guest))
    after = look_at(signed_in(member), things)
    assert after.pop("deck")["cards"] == before.pop("deck")["cards"]
    assert after == before
    assert member.decks.count() == member.tokens.count() == 1


def test_a_guests_things_join_those_that_the_member_has(as_guest, as_owner):
    make_things(as_owner)
    make_things(as_guest)
    sign_in(as_guest)
    kinds = ("decks", "matches", "campaigns", "tables")
    assert [call(as_owner, "GET", f"{kind}/")["count"] for kind in kinds] == [2, 2, 2, 2]
    [card] = call(as_owner, "GET", "games/altered/collection/")["results"]
    assert card["quantity"] == 4


def test_signing_in_as_another_member_moves_nothing(as_other, other, owner):
    call(as_other, "POST", "decks/altered-axiom/copy/")
    sign_in(as_other)
    assert (other.decks.count(), owner.decks.count()) == (1, 0)


def test_the_admins_page_lets_in_only_staff(stranger, owner):
    assert "Cardsite admin" in stranger.get("/admin/", follow=True).text
    assert "staff account" in sign_in(stranger, path="/admin/login/").text
    User.objects.update(is_staff=True)
    assert sign_in(stranger, path="/admin/login/").url == "/admin/"


def test_a_new_password_signs_out_the_other_devices(as_owner, owner):
    phone, new = (
        signed_in(owner),
        {"new_password1": "a new phrase", "new_password2": "a new phrase"},
    )
    assert "incorrectly" in as_owner.post("/account/password/", {"old_password": "?", **new}).text
    as_owner.post("/account/password/", {"old_password": PASSWORD, **new})
    assert (who(as_owner), who(phone)) == ("owner", None)
    assert sign_in(phone).status_code == 200
    assert sign_in(phone, "a new phrase").status_code == 302


@pytest.mark.parametrize("path", ["/account/password/", "/account/email/"])
def test_members_pages_send_others_to_sign_in(stranger, as_guest, path):
    assert stranger.get(path).url == as_guest.post(path).url == f"/account/sign-in/?next={path}"


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(as_owner, as_other, owner):
    shown = as_owner.post("/account/", {"name": "Bot"}, follow=True)
    key = re.search('value="([0-9a-f]{40})"', shown.text)[1]
    assert shown.redirect_chain == [("/account/", 302)]
    token, headers = owner.tokens.get(), {"Authorization": f"Token {key}"}
    assert key not in as_owner.get("/account/").text + token.digest
    assert as_other.post(f"/account/tokens/{token.pk}/revoke/").status_code == 404
    assert who(Visitor(), headers=headers) == "owner"
    as_owner.post(f"/account/tokens/{token.pk}/revoke/")
    assert Visitor().api("GET", "account/", headers=headers).status_code == 401


def sign_in_as(username, password):
    visitor = Visitor()
    visitor.post("/account/sign-in/", {"username": username, "password": password})
    return who(visitor)


@pytest.mark.parametrize(("stored", "typed"), [("Maria", "maria"), ("Мария", "мАРИЯ")])
def test_a_name_is_the_same_in_any_case(stranger, stored, typed):
    User.objects.create_user(stored, password=PASSWORD)
    assert sign_in_as(typed, PASSWORD) == stored
    assert sign_in_as(typed, "a wrong phrase") is None
    assert sign_in_as(f"{typed[:-1]}.", PASSWORD) is None
    assert "already exists" in sign_up(stranger, typed).text


@pytest.mark.parametrize(
    ("typed", "password", "found"),
    [
        ("Maria", "shared", "Maria"),
        ("maria", "shared", "maria"),
        ("maria", "her own", "MARIA"),
        ("MaRiA", "shared", None),
    ],
)
def test_stored_names_that_differ_only_by_case_are_never_confused(db, typed, password, found):
    for name, own in (("Maria", "shared"), ("maria", "shared"), ("MARIA", "her own")):
        User.objects.create_user(name, password=own)
    assert sign_in_as(typed, password) == found


def test_a_sign_up_whose_answer_was_lost_can_be_sent_again(as_guest):
    deck, before = call(as_guest, "POST", "decks/altered-axiom/copy/"), deepcopy(as_guest.cookies)
    sign_up(as_guest)
    as_guest.cookies = before
    assert sign_up(as_guest).url == "/decks/"
    assert [each["id"] for each in call(as_guest, "GET", "decks/")["results"]] == [deck["id"]]
    assert User.objects.get().username == who(as_guest)


def test_signing_up_is_no_way_into_an_existing_account(stranger):
    sign_up(Visitor())
    assert "already exists" in sign_up(stranger, password="another long phrase").text
    User.objects.update(date_joined=timezone.now() - timedelta(hours=1))
    assert "already exists" in sign_up(stranger).text
    assert who(stranger) is None


@pytest.mark.slow
def test_a_sign_up_sent_twice_at_once_with_no_key_keeps_the_decks(site):
    fields = {"username": "hasty", "password1": PASSWORD, "password2": PASSWORD}

    def send(cookies):
        with site.client() as tab:
            tab.cookies.update(cookies)
            headers = {"X-CSRFToken": cookies["csrftoken"]}
            answer = tab.post("/account/sign-up/", data=fields, headers=headers)
            return answer.status_code, call(tab, "GET", "decks/")["count"]

    with site.client() as guest, ThreadPoolExecutor() as threads:
        submit(guest, "/account/", name="A first write")
        call(guest, "POST", "decks/altered-axiom/copy/")
        assert list(threads.map(send, [guest.cookies] * 2)) == [(302, 1)] * 2


@pytest.mark.parametrize(("wanted", "given"), [("/play/", "/play/"), ("//a.invalid/", "/decks/")])
def test_signing_up_returns_to_the_page_that_was_wanted(stranger, wanted, given):
    fields = {"username": "new", "password1": PASSWORD, "password2": PASSWORD, "next": wanted}
    assert stranger.post("/account/sign-up/", fields).url == given
