"""The games that a visitor plays. A cookie holds the choice, so it needs no account."""

from collections.abc import Collection, Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rules.library import GameContent

COOKIE = f"{settings.COOKIE_PREFIX}_games"


def my_games(
    request: HttpRequest, games: Mapping[str, GameContent], *also: str | None
) -> dict[str, GameContent]:
    """Those of `games` that a list or picker offers: all, unless the visitor has chosen some.

    `also` are slugs that stay in any case, such as that of the game in the address.
    """
    chosen = games.keys() & request.COOKIES.get(COOKIE, "").split(".")
    return {slug: g for slug, g in games.items() if not chosen or slug in chosen or slug in also}


def choose_games(
    response: HttpResponse, slugs: Collection[str], games: Mapping[str, GameContent]
) -> None:
    """Choosing all is no choice, so that a game that the site gains later shows too."""
    chosen = [slug for slug in games if slug in slugs]
    if len(chosen) in (0, len(games)):
        response.delete_cookie(COOKIE, samesite="Lax")
        return
    response.set_cookie(
        COOKIE,
        ".".join(chosen),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
