"""A write from a page that was drawn for someone who has since been signed out is refused. It
would otherwise go to a new guest.

A page bears a mark of its session, which site.js sends with each write. Without scripts, a
sign-out still expires the page's CSRF token, and `cardsite.views.csrf_failure` says the same.
"""

import hashlib
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from cardsite.http import is_page_form
from cardsite.views import is_member, signed_out

HEADER, FIELD = "X-Drawn-For", "drawn_for"
_EARLIER_MARK = "earlier mark"  # in a guest's session


def context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    return {"drawn_for": lambda: _mark(request)}


def keep_pages_valid(request: HttpRequest) -> None:
    """For a visitor who has a session but no user, before becoming a guest changes its key."""
    if mark := _mark(request):
        request.session[_EARLIER_MARK] = mark


class SignedOutMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        if request.method in ("GET", "HEAD") or getattr(view, "needs_no_user", False):
            return None
        mark = request.headers.get(HEADER) or (is_page_form(request) and request.POST.get(FIELD))
        # After signing in, in another tab, what was made as a guest is the member's.
        if not mark or is_member(request):
            return None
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
