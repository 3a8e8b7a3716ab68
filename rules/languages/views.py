from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from cardsite.views import refusal
from rules.languages.middleware import COOKIE
from rules.languages.reader import known_language, unknown_language
from rules.library import get_game


@require_POST
def choose(request: HttpRequest, slug: str) -> HttpResponse:
    """The choice holds for every game, on this device."""
    game, asked = get_game(slug), request.POST.get("language", "")
    if not (language := known_language(asked)):
        return refusal(request, 400, "Unknown language", unknown_language(asked))
    back = _way_back(request) or reverse("rules:cards", args=[game.slug])
    response = redirect(_without_language(back))
    response.set_cookie(
        COOKIE,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _way_back(request: HttpRequest) -> str | None:
    """The referrer comes first, as a search changes a page's address after it is drawn."""
    origin = request.build_absolute_uri("/").removesuffix("/")
    addresses = (
        request.headers.get("Referer", "").removeprefix(origin),
        request.POST.get("next", ""),
    )
    paths = (each for each in addresses if each.startswith("/"))
    return next((path for path in paths if url_has_allowed_host_and_scheme(path, None)), None)


def _without_language(address: str) -> str:
    """Its `?lang=` would outrank the choice."""
    path, _, query = address.partition("?")
    kept = [pair for pair in query.split("&") if pair and not pair.startswith("lang=")]
    return f"{path}?{'&'.join(kept)}" if kept else path
