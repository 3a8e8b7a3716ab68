from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from cardsite.middleware import CONTENT_SECURITY_POLICY
from rules.library import loaded_games
from rules.services import client, switches


class ServicesMiddleware:
    """Gives a request one allowance of waiting, and lets its page show the art that is on."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with client.waiting_at_most(client.WAIT_SECONDS):
            response = self.get_response(request)
        is_html = response.get("Content-Type", "").startswith("text/html")
        is_page = is_html and response.status_code != 204  # a poll's answer has Django's default
        if is_page and response.status_code < 500 and (hosts := _art_hosts()):
            policy = response.get("Content-Security-Policy", CONTENT_SECURITY_POLICY)
            response["Content-Security-Policy"] = policy.replace(
                "img-src 'self' data:", f"img-src 'self' data: {hosts}"
            )
        return response


def _art_hosts() -> str:
    """A page that shows cards has just loaded their game, so the worker's copies are fresh."""
    addresses = [switches.address(game, "art") for game in loaded_games().values()]
    return " ".join(sorted({switches.origin(url) for url in addresses if url}))
