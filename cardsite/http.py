"""Small helpers for views."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def wants_fragment(request: HttpRequest) -> bool:
    """Whether htmx asks for part of a page. Restoring history asks for all of it."""
    meta = request.META
    return "HTTP_HX_REQUEST" in meta and "HTTP_HX_HISTORY_RESTORE_REQUEST" not in meta


def number(text: str | None, default: int, low: int, high: int) -> int:
    """A number from a query or a form, kept within its range."""
    try:
        return min(max(int(text or ""), low), high)
    except ValueError:
        return default


def download(content: str | bytes, name: str, extension: str, media_type: str) -> HttpResponse:
    response = HttpResponse(content, content_type=media_type)
    filename = f"{slugify(name)[:60] or 'cardsite'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response
