"""Rate limits by address. `cardsite.limits.RATES` names them."""

import time
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.db.models import F
from django.forms import BaseForm
from django.http import HttpRequest
from rest_framework.exceptions import Throttled

from cardsite.accounts.models import RateWindow


def spend(request: HttpRequest, name: str) -> None:
    """Counts this request. Past the limit it raises `Throttled`, a 429 on pages and in the API."""
    if name not in settings.RATE_LIMITS:
        return
    key, ends = _window(request, name)
    # One conditional UPDATE, so that simultaneous requests can't share the last place.
    with_room = RateWindow.objects.filter(key=key, count__lt=settings.RATE_LIMITS[name][0])
    if not with_room.update(count=F("count") + 1):
        RateWindow.objects.bulk_create([RateWindow(key=key, ends=ends)], ignore_conflicts=True)
        if not with_room.update(count=F("count") + 1):
            raise _refusal(ends)


def try_password(request: HttpRequest, form: BaseForm) -> bool:
    """Validates a form that checks a password. Only failures count towards the limit."""
    spend(request, "sign-in")
    if form.is_valid() and "sign-in" in settings.RATE_LIMITS:
        key, _ = _window(request, "sign-in")
        RateWindow.objects.filter(key=key, count__gt=0).update(count=F("count") - 1)
    return form.is_valid()


def check(request: HttpRequest, name: str) -> None:
    """Raises `Throttled` if the limit is used up, and writes nothing."""
    if name not in settings.RATE_LIMITS:
        return
    key, ends = _window(request, name)
    if RateWindow.objects.filter(key=key, count__gte=settings.RATE_LIMITS[name][0]).exists():
        raise _refusal(ends)


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends its caller to X-Forwarded-For. What precedes may be made up."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    named = hops[-settings.PROXIES] if 0 < settings.PROXIES <= len(hops) else peer
    for text in (named.strip(), peer):
        with suppress(ValueError):
            address = ip_address(text)
            if isinstance(address, IPv6Address):
                # One home has a whole /64.
                return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
            return str(address)
    return ""


def _window(request: HttpRequest, name: str) -> tuple[str, int]:
    seconds = settings.RATE_LIMITS[name][1]
    ends = (int(time.time()) // seconds + 1) * seconds
    return f"{name} {client_address(request)} {ends}", ends


def _refusal(ends: int) -> Throttled:
    return Throttled(max(ends - int(time.time()), 1), "Too many requests from this address.")
