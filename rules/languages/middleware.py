from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from rules.languages.reader import known_language, reading_in

COOKIE = f"{settings.COOKIE_PREFIX}_cards"


class CardLanguageMiddleware:
    """Pages show cards in the reader's language. The API and the admin are left in English."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(("/api/", "/admin/")):
            return self.get_response(request)
        with reading_in(*_wishes(request)):
            response = self.get_response(request)
        patch_vary_headers(response, ("Accept-Language", "Cookie"))
        return response


def _wishes(request: HttpRequest) -> list[str]:
    """The address outranks the reader's choice, and that outranks their browser's list."""
    asked = request.GET.get("lang", "") if "lang=" in request.META.get("QUERY_STRING", "") else ""
    if chosen := known_language(asked) or known_language(request.COOKIES.get(COOKIE, "")):
        return [chosen]
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    return [language for tag, weight in accepted if weight and (language := known_language(tag))]
