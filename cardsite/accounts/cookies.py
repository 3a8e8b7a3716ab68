"""Each site has its own names for its cookies. This carries over what came under other names:
Django's defaults, or this site's own before it was moved or restored from a backup.

Such a cookie may be another site's on the same host, so it is never changed or deleted.
"""

import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_SESSION_NAME = re.compile(r"sessionid|cardsite_\w+_session")
_SESSION_KEY = re.compile(r"[a-z0-9]{32}")
_DEFAULT_CSRF_NAME = "csrftoken"
_MOST_SESSIONS = 50


class MessageStorage(CookieStorage):
    cookie_name = f"{settings.COOKIE_PREFIX}_messages"


class CarryOverMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        carried = _carry_session(request)
        _carry_csrf_secret(request)
        response = self.get_response(request)
        if carried and settings.SESSION_COOKIE_NAME not in response.cookies:
            _set_session_cookie(response, carried)
        _repeat_csrf_secret_for_programs(request, response)
        return response


def _carry_session(request: HttpRequest) -> str | None:
    """A key that our database holds is ours, whatever its cookie is called."""
    cookies, own = request.COOKIES, settings.SESSION_COOKIE_NAME
    if _SESSION_KEY.fullmatch(cookies.get(own, "")):
        return None
    cookies.pop(own, None)
    keys = [
        key
        for name, key in cookies.items()
        if _SESSION_NAME.fullmatch(name) and _SESSION_KEY.fullmatch(key)
    ]
    if not keys:
        return None
    live = Session.objects.filter(pk__in=keys[:_MOST_SESSIONS], expire_date__gt=timezone.now())
    if key := live.order_by("expire_date").values_list("pk", flat=True).last():
        cookies[own] = key
    return key


def _set_session_cookie(response: HttpResponse, key: str) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    response["Cache-Control"] = "private, no-store"


def _carry_csrf_secret(request: HttpRequest) -> None:
    """So that pages drawn before an upgrade can be sent, and programs that use the old name."""
    cookies, own = request.COOKIES, settings.CSRF_COOKIE_NAME
    old = cookies.get(_DEFAULT_CSRF_NAME)
    if old and own not in cookies:
        cookies[own] = old
        request.META["CSRF_COOKIE_NEEDS_UPDATE"] = True
    elif old and old == request.META.get(settings.CSRF_HEADER_NAME):
        cookies[own] = old


def _repeat_csrf_secret_for_programs(request: HttpRequest, response: HttpResponse) -> None:
    """Programs look in their cookie jar for Django's default name. Browsers never get it."""
    own = settings.CSRF_COOKIE_NAME
    is_browser = request.META.get("HTTP_USER_AGENT", "").startswith("Mozilla/")
    is_anothers = request.COOKIES.get(_DEFAULT_CSRF_NAME) not in (None, request.COOKIES.get(own))
    if own in response.cookies and not is_browser and not is_anothers:
        response.cookies[_DEFAULT_CSRF_NAME] = response.cookies[own].value
        response.cookies[_DEFAULT_CSRF_NAME].update(response.cookies[own].items())
