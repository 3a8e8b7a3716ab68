"""A write from a page that was drawn for someone who has since been signed out is refused. It
would otherwise go to a new guest, or to whoever has signed in next.

A page bears a mark of its session, which site.js sends with each write. Without scripts, a
sign-out still expires the page's CSRF token, and `cardsite.views.csrf_failure` says the same.
"""

import hashlib
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from cardsite.http import is_page_form
from cardsite.views import is_member, signed_out

HEADER, FIELD = "X-Drawn-For", "drawn_for"
_EARLIER_MARK = "earlier mark"  # in a guest's session
# The members who have left this browser: each one's mark, then a digest of who they were.
_LEFT_COOKIE, _LEAVING = f"{settings.COOKIE_PREFIX}_left", "cardsite.leaving"
_MOST_LEFT = 10


def context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    return {"drawn_for": lambda: _mark(request)}


def keep_pages_valid(request: HttpRequest) -> None:
    """For a visitor who has a session but no user, before becoming a guest changes its key."""
    if mark := _mark(request):
        request.session[_EARLIER_MARK] = mark


@receiver(user_logged_out)
def note_leaving(request: HttpRequest, **signal: Any) -> None:
    """Before a member's session ends, by signing out or by another's signing in."""
    if is_member(request):
        request.META[_LEAVING] = _mark(request) + _who(request)


class SignedOutMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if leaving := request.META.get(_LEAVING):
            response.set_cookie(
                _LEFT_COOKIE,
                ".".join([*_left(request), leaving][-_MOST_LEFT:]),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        if request.method in ("GET", "HEAD") or getattr(view, "needs_no_user", False):
            return None
        mark = request.headers.get(HEADER) or (is_page_form(request) and request.POST.get(FIELD))
        if not mark:
            return None
        if is_member(request):
            # After signing in, in another tab, what was made as a guest is the member's.
            theirs = next((each for each in _left(request) if each.startswith(mark)), None)
            return None if theirs in (None, mark + _who(request)) else signed_out(request)
        is_same = mark in (_mark(request), request.session.get(_EARLIER_MARK))
        return None if is_same else signed_out(request)


def needs_no_user(view: Any) -> Any:
    """For the ways in and out, which work from any page."""
    view.needs_no_user = True
    return view


def _mark(request: HttpRequest) -> str:
    """It costs no query, and tells nothing of the key."""
    key = request.session.session_key if hasattr(request, "session") else None
    return hashlib.sha256(key.encode()).hexdigest()[:16] if key else ""


def _who(request: HttpRequest) -> str:
    return salted_hmac(__name__, str(request.user.pk), algorithm="sha256").hexdigest()[:16]


def _left(request: HttpRequest) -> list[str]:
    return re.findall("[0-9a-f]{32}", request.COOKIES.get(_LEFT_COOKIE, ""))
