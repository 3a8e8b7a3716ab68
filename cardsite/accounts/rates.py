"""Rate limits by address. `cardsite.limits.RATES` names them."""

import time

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from rest_framework.exceptions import Throttled

from cardsite.accounts.models import RateWindow


def spend(request: HttpRequest, name: str) -> None:
    """Counts this request. Past the limit it raises `Throttled`, a 429 on pages and in the API."""
    check(request, name)
    if name not in settings.RATE_LIMITS:
        return
    key, ends = _window(request, name)
    with transaction.atomic():
        _, is_new = RateWindow.objects.get_or_create(key=key, defaults={"ends": ends})
        RateWindow.objects.filter(key=key).update(count=F("count") + 1)
        if is_new:
            RateWindow.objects.filter(ends__lt=time.time()).delete()


def check(request: HttpRequest, name: str) -> None:
    """Raises `Throttled` if the limit is used up, and writes nothing."""
    if name not in settings.RATE_LIMITS:
        return
    key, ends = _window(request, name)
    if RateWindow.objects.filter(key=key, count__gte=settings.RATE_LIMITS[name][0]).exists():
        raise Throttled(max(ends - int(time.time()), 1), "Too many requests from this address.")


def _window(request: HttpRequest, name: str) -> tuple[str, int]:
    seconds = settings.RATE_LIMITS[name][1]
    ends = (int(time.time()) // seconds + 1) * seconds
    return f"{name} {request.META.get('REMOTE_ADDR', '')} {ends}", ends
