"""The server's side of reading rulebooks with no signal."""

from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rules.library import all_games

HEADER = "X-Offline-Revision"


def keepable(response: HttpResponse, revision: str = "") -> HttpResponse:
    """The service worker stores only pages marked so, and fetches them without cookies."""
    response[HEADER] = revision or "any"
    return response


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker sees only the paths below its own, so it can't be served from /static/."""
    return HttpResponse(_script(), content_type="text/javascript; charset=utf-8")


@cache
def _script() -> bytes:
    return (Path(__file__).parents[1] / "static/rules/service-worker.js").read_bytes()


@require_safe
def no_signal(request: HttpRequest) -> HttpResponse:
    return keepable(render(request, "rules/offline.html", {"games": all_games().values()}))
