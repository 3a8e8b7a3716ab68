import logging
from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import Throttled

from cardsite import gateway, limits
from cardsite.views import outage, refusal, server_error

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class GuardMiddleware:
    """Refuses a body that didn't come whole, words refusals, and sets the content policy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = _refuse_body(request)
        if response is None:
            response = self.get_response(request)
            # A WSGI server may drop a connection whose body is left unread.
            with suppress(OSError):
                request.read()
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if response := outage(request, error):
            logging.getLogger("django.request").error("Storage failed", exc_info=error)
            return response
        if not isinstance(error, Throttled):
            return None
        response = refusal(request, 429, "Too many tries", str(error.detail))
        response["Retry-After"] = str(getattr(error, "wait", 60))
        return response


def _refuse_body(request: HttpRequest) -> HttpResponse | None:
    fault, length = request.META.get(gateway.FAULT), request.META.get("CONTENT_LENGTH") or ""
    is_too_long = length.isdecimal() and int(length) > limits.REQUEST_BYTES
    if is_too_long or isinstance(fault, gateway.TooLargeError):
        most = limits.REQUEST_BYTES // limits.MB
        return refusal(request, 413, "Too large", f"A request may hold at most {most} MB.")
    if isinstance(fault, TimeoutError):
        detail = "The upload took too long, so nothing was saved. Check your signal and try again."
        return refusal(request, 408, "Too slow", detail)
    if fault:
        logging.getLogger("django.request").error("An upload couldn't be kept", exc_info=fault)
        return outage(request, fault) or server_error(request)
    if "HTTP_TRANSFER_ENCODING" in request.META and not length:
        detail = "This server can't read a chunked body. Send it with a Content-Length."
        return refusal(request, 411, "Length required", detail)
    return None
