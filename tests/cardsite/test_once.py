"""A POST that is sent again changes nothing, and gets the first answer."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.utils import timezone

from cardsite.accounts import pruning
from cardsite.accounts.models import ApiToken, User
from cardsite.once.answers import Answer
from cardsite.once.middleware import LONGEST_WAIT
from cardsite.once.models import Attempt
from decks.models import Deck
from tests.things import PASSWORD, call
from tests.visitors import Visitor

KEY = {"Idempotency-Key": "1"}
LONG_KEY = {"Idempotency-Key": "5b0e8f0c-3c55-4f0e-9d6b-0d2f6c1f7a11"}
NEW_DECK = {"game": "altered", "name": "Mine"}


def mine():
    return Deck.objects.exclude(owner=None)


def form_of(browser, path, **fields):
    token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', browser.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def post_and_lose_the_answer(browser, path, fields):
    cookies = deepcopy(browser.cookies)
    answer = browser.post(path, fields)
    browser.cookies = cookies
    return answer


@pytest.fixture
def browser(db):
    return Visitor(enforce_csrf_checks=True)


def test_a_key_sent_again_gets_the_first_status_and_object(as_owner):
    first, again = (as_owner.api("POST", "decks/", NEW_DECK, headers=KEY) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 201)
    assert again.json() == first.json()
    assert again["Idempotent-Replayed"] == "true"
    assert mine().count() == 1


def test_without_a_key_each_request_counts(as_owner):
    for _ in range(2):
        call(as_owner, "POST", "decks/", NEW_DECK)
    assert mine().count() == 2
    assert not Attempt.objects.exists()


def test_a_key_belongs_to_its_user_however_they_sign_in(owner, as_owner, as_other):
    by_token = Visitor(headers={"Authorization": f"Token {ApiToken.issue(owner, 'Mine')}"})
    first, same, others = (
        each.api("POST", "decks/", NEW_DECK, headers=KEY).json()["id"]
        for each in (as_owner, by_token, as_other)
    )
    assert first == same != others


def test_strangers_share_no_guest_through_a_guessable_key(db):
    def token(key):
        return Visitor().api("POST", "guests/", headers=key).json()["token"]

    assert token(KEY) != token(KEY)
    assert token(LONG_KEY) == token(LONG_KEY)


def test_a_key_used_for_another_request_is_refused(as_owner):
    as_owner.api("POST", "decks/", NEW_DECK, headers=KEY)
    answer = as_owner.api("POST", "decks/", NEW_DECK | {"name": "Another"}, headers=KEY)
    assert answer.status_code == 422
    assert "different request" in answer.json()["detail"]
    assert mine().count() == 1


def test_a_refused_request_leaves_its_key_free(as_owner):
    assert as_owner.api("POST", "decks/", {"game": "chess"}, headers=KEY).status_code == 400
    assert as_owner.api("POST", "decks/", NEW_DECK, headers=KEY).status_code == 201


def test_a_try_that_was_cut_off_is_not_run_again(as_owner):
    as_owner.api("POST", "decks/", NEW_DECK, headers=KEY)
    Attempt.objects.update(answer=None, began=timezone.now() - LONGEST_WAIT)
    answer = as_owner.api("POST", "decks/", NEW_DECK, headers=KEY)
    assert answer.status_code == 409
    assert "cut off" in answer.json()["detail"]
    assert mine().count() == 1


def test_a_newcomer_who_taps_twice_has_one_deck_and_can_open_it(browser):
    fields = form_of(browser, "/decks/new/", leader="")
    first = post_and_lose_the_answer(browser, "/decks/new/", fields)
    again = browser.post("/decks/new/", fields)
    assert again["Location"] == first["Location"]
    assert mine().count() == User.objects.count() == 1
    assert browser.get(again["Location"]).status_code == 200


def test_the_same_form_on_a_fresh_page_is_a_new_attempt(browser):
    for _ in range(2):
        browser.post("/decks/new/", form_of(browser, "/decks/new/", leader=""))
    assert mine().count() == 2


def test_a_file_sent_twice_counts_once_and_another_file_counts_too(browser):
    path = "/decks/collection/altered/import/"
    fields = form_of(browser, path)
    for copies in (2, 2, 5):
        upload = SimpleUploadedFile("mine.txt", b"%d ALT_CORE_B_AX_04_C" % copies)
        assert browser.post(path, {**fields, "file": upload}).status_code == 302
    [owned] = call(browser, "GET", "games/altered/collection/")["results"]
    assert owned["quantity"] == 7


@pytest.mark.parametrize("first_answer_arrives", [False, True])
def test_signing_up_twice_signs_in_with_the_guests_decks(browser, first_answer_arrives):
    deck = browser.post("/decks/new/", form_of(browser, "/decks/new/", leader=""))["Location"]
    passwords = dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    fields = form_of(browser, "/account/sign-up/", username="maria", **passwords)
    send = Visitor.post if first_answer_arrives else post_and_lose_the_answer
    assert send(browser, "/account/sign-up/", fields).status_code == 302
    assert browser.post("/account/sign-up/", fields).status_code == 302
    assert mine().get().owner.username == "maria"
    assert browser.get(deck).status_code == 200


def test_another_browser_cannot_be_signed_in_by_a_replayed_form(browser, owner):
    fields = form_of(browser, "/account/sign-in/", username="owner", password=PASSWORD)
    assert browser.post("/account/sign-in/", fields).status_code == 302
    victim = Visitor(enforce_csrf_checks=True)
    victim.get("/account/sign-in/")
    assert victim.post("/account/sign-in/", fields).status_code == 403
    assert settings.SESSION_COOKIE_NAME not in victim.cookies


def test_a_late_repeat_does_not_replace_a_newer_guest(browser):
    lost = form_of(browser, "/decks/new/", leader="")
    post_and_lose_the_answer(browser, "/decks/new/", lost)
    newer = browser.post("/decks/new/", form_of(browser, "/decks/new/", leader=""))["Location"]
    browser.post("/decks/new/", lost)
    assert browser.get(newer).status_code == 200


def test_answers_are_kept_for_a_day_and_go_with_their_account(owner, as_owner, as_other):
    for each in (as_owner, as_other):
        each.api("POST", "decks/", NEW_DECK, headers=KEY)
    owner.delete()
    assert pruning.prune()["old answer"] == 0
    assert Attempt.objects.update(began=timezone.now() - timedelta(hours=25)) == 1
    assert pruning.prune()["old answer"] == 1


@pytest.mark.parametrize(
    ("first", "name", "told"),
    [
        (None, "Mine", "cut off"),
        (Answer(500, {}, {}, b"").pack(), "Mine", "hit an error"),
        (Answer(204, {}, {}, b"").pack(), "Another", "did arrive"),
    ],
    ids=["cut off", "failed", "changed"],
)
def test_a_repeat_from_htmx_is_told_why_and_keeps_its_form(as_owner, owner, first, name, told):
    headers = KEY | {"HX-Request": "true"}
    as_owner.post("/account/", {"name": "Mine"}, headers=headers)
    Attempt.objects.update(answer=first, began=timezone.now() - LONGEST_WAIT)
    answer = as_owner.post("/account/", {"name": name}, headers=headers)
    assert (answer.status_code, told in answer.json()["detail"]) == (400, True)
    assert owner.tokens.count() == 1


def test_a_write_whose_answer_cannot_be_kept_still_reaches_its_newcomer(browser, monkeypatch):
    def fail(answer):
        raise OperationalError("database is locked")

    monkeypatch.setattr(Answer, "pack", fail)
    answer = browser.post("/decks/new/", form_of(browser, "/decks/new/", leader=""))
    assert browser.get(answer["Location"]).status_code == 200
