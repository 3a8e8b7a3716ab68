import logging
from collections.abc import Callable
from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import Throttled

from cardsite import limits
from cardsite.views import refusal

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class GuardMiddleware:
    """Refuses oversized requests unread, words refusals, and sets the content policy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > limits.REQUEST_BYTES:
            most = limits.REQUEST_BYTES // limits.MB
            response = refusal(request, 413, "Too large", f"A request may hold at most {most} MB.")
        else:
            response = self.get_response(request)
            # Granian drops a connection whose body is left unread, and the next request with it.
            with suppress(OSError):
                request.read()
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError):
            logging.getLogger("django.request").error("The database failed", exc_info=error)
            detail = "The site can't reach its database just now. Please try again in a moment."
            return refusal(request, 503, "Back soon", detail)
        if not isinstance(error, Throttled):
            return None
        response = refusal(request, 429, "Too many tries", str(error.detail))
        response["Retry-After"] = str(getattr(error, "wait", 60))
        return response
