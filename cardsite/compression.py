import secrets
import zlib

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

SMALLEST = 1400  # bytes: less than this fits one packet anyway
_HEADER_WITH_NAME = b"\x1f\x8b\x08\x08\0\0\0\0\0\xff"


class QuickGZipMiddleware(GZipMiddleware):
    """Django's level 6 takes longer than drawing most pages. Files still get it."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not isinstance(response, HttpResponse) or response.has_header("ETag"):
            return super().process_response(request, response)
        content = response.content
        if len(content) < SMALLEST or response.has_header("Content-Encoding"):
            return response
        patch_vary_headers(response, ("Accept-Encoding",))
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            # As in Django, a file name of random length blurs the size that BREACH would measure.
            name = b"a" * secrets.randbelow(self.max_random_bytes) + b"\0"
            packed = zlib.compress(content, level=1, wbits=31)[len(_HEADER_WITH_NAME) :]
            response.content = _HEADER_WITH_NAME + name + packed
            response["Content-Length"], response["Content-Encoding"] = len(response.content), "gzip"
        return response
