"""What makes two POSTs the same attempt."""

import hashlib
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from cardsite.accounts import rates
from cardsite.accounts.authentication import TokenAuthentication
from cardsite.http import is_page_form

HEADER = "Idempotency-Key"
# Strangers at one address would otherwise get each other's answers to a key such as "1".
_SHORTEST_UNGUESSABLE = 16


class Identity(NamedTuple):
    key: str
    fingerprint: str
    is_form: bool


def identify(request: HttpRequest) -> Identity | None:
    """Programs and scripts name each attempt in a header. A plain form needs no field for it,
    since its CSRF token is masked afresh whenever a page is drawn."""
    if key := request.headers.get(HEADER, "").strip():
        sender = _sender(request, key)
        return Identity(_digest(sender, key), _content(request), False) if sender else None
    if not is_page_form(request) or "HX-Request" in request.headers:
        return None
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    return Identity(_content(request), browser_mark(_csrf_cookie(request)), True)


def browser_mark(csrf_cookie: str) -> str:
    return _digest("browser", csrf_cookie)


def _sender(request: HttpRequest, key: str) -> str:
    try:
        by_token = TokenAuthentication().authenticate(Request(request))
    except AuthenticationFailed:
        return ""
    user = by_token[0] if by_token else request.user
    if user.is_authenticated:
        return f"user {user.pk}"
    if cookie := _csrf_cookie(request):
        return f"browser {cookie}"
    return f"address {rates.client_address(request)}" if len(key) >= _SHORTEST_UNGUESSABLE else ""


def _csrf_cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _content(request: HttpRequest) -> str:
    if not is_page_form(request):
        return _digest(request.get_full_path(), hashlib.sha256(request.body).hexdigest())
    # Not the body itself: a browser picks a new boundary each time that it sends a file.
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, hashlib.sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return _digest(request.get_full_path(), list(request.POST.lists()), files)


def _digest(*parts: object) -> str:
    """Keyed, because a form may hold a password."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()
