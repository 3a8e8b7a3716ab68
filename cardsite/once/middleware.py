"""Runs each attempt's view once.

The key is claimed before the view runs, not in the view's own transaction, which would have to
hold SQLite's one write lock through engines, parsers and look-ups. So a server that dies half-way
leaves a claim with no answer: its repeats are told so, and never write a second time.
"""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from cardsite.once import keys
from cardsite.once.answers import Answer
from cardsite.once.models import Attempt
from cardsite.views import refusal

LONGEST_WAIT = timedelta(seconds=20)
_PAUSE_SECONDS = 0.05
_CLAIMED, _REPLAYED = "cardsite.once.claimed", "cardsite.once.replayed"


class OnceMiddleware:
    """It stands outside the session's middleware, so that an answer includes its cookies: a browser
    drops the first answer at a second tap, and that one may have held a new guest's only key."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := request.META.get(_CLAIMED):
            try:
                _settle(key, request, response)
            except DatabaseError:
                # The write is made, and its answer may hold a new guest's only key.
                logging.getLogger("django.request").exception("An answer couldn't be kept")
        elif (answer := request.META.get(_REPLAYED)) and not _has_moved_on(request, answer):
            answer.set_cookies(response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        identity = keys.identify(request) if request.method == "POST" else None
        if identity is None:
            return None
        while not _claim(identity):
            if first := _wait_for(identity.key):
                return _repeat(request, identity, first)
        request.META[_CLAIMED] = identity.key
        return None


def _claim(identity: keys.Identity) -> bool:
    try:
        with transaction.atomic():
            Attempt.objects.create(key=identity.key, fingerprint=identity.fingerprint)
    except IntegrityError:
        return False
    return True


def _wait_for(key: str) -> Attempt | None:
    """None if the first try was refused, and so gave up its claim."""
    while first := Attempt.objects.filter(key=key).first():
        if first.answer is not None or timezone.now() > first.began + LONGEST_WAIT:
            break
        time.sleep(_PAUSE_SECONDS)
    return first


def _repeat(request: HttpRequest, identity: keys.Identity, first: Attempt) -> HttpResponse:
    answer = None if first.answer is None else Answer.unpack(first.answer)
    # htmx would put a 409 or a 422 in the place of the form, and of what was typed in it.
    is_htmx = "HX-Request" in request.headers
    if identity.fingerprint != first.fingerprint and not identity.is_form:
        if is_htmx:
            detail = "Your first try did arrive, so this one wasn't saved. Please reload."
            return refusal(request, 400, "Already sent", detail)
        detail = f"This {keys.HEADER} was used for a different request. Nothing was changed."
        return refusal(request, 422, "Key used before", detail)
    # A replay skips the CSRF check, so it goes only to the browser that passed it.
    if identity.fingerprint not in (first.fingerprint, _mark_after(answer)):
        return refusal(request, 403, "Please reload", "This page has expired. Please reload it.")
    if answer is None:
        detail = (
            "The first try is still running, or was cut off. "
            "Look whether it was saved before you start again."
        )
        return refusal(request, 400 if is_htmx else 409, "Already sent", detail)
    if is_htmx and answer.status >= 500:
        # The form keeps its key until it gets another status, so it would fail for ever.
        detail = "The first try hit an error. Look whether it was saved, and if not, try again."
        return refusal(request, 400, "Already sent", detail)
    request.META[_REPLAYED] = answer
    return answer.response()


def _mark_after(answer: Answer | None) -> str:
    """Signing in gives the browser a new CSRF cookie, which a late second tap carries."""
    cookie = answer and answer.cookies.get(settings.CSRF_COOKIE_NAME)
    return keys.browser_mark(cookie[0]) if cookie else ""


def _has_moved_on(request: HttpRequest, answer: Answer) -> bool:
    """Whether the browser has since got another session, which the old cookies would replace."""
    name = settings.SESSION_COOKIE_NAME
    held = request.COOKIES.get(name, "")
    given = answer.cookies[name][0] if name in answer.cookies else held
    return given != held and request.session.exists(held)


def _settle(key: str, request: HttpRequest, response: HttpResponse) -> None:
    attempt, status, owner = Attempt.objects.filter(key=key), response.status_code, request.user.pk
    was_refused = 400 <= status < 500 or status == 503
    # Whoever writes is a user by now, unless they were just given a token or signed out.
    only_read = status == 200 and owner is None
    if was_refused or only_read or response.streaming:
        attempt.delete()
    else:
        attempt.update(answer=Answer.of(response).pack(), owner=owner)
