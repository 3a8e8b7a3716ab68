"""Small helpers for views."""

import re
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from cardsite.text import tidy

_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x80-\x9f\u2066-\u2069]')


def wants_fragment(request: HttpRequest) -> bool:
    """Whether htmx asks for part of a page. Restoring history asks for all of it."""
    meta = request.META
    return "HTTP_HX_REQUEST" in meta and "HTTP_HX_HISTORY_RESTORE_REQUEST" not in meta


def is_page_form(request: HttpRequest) -> bool:
    """Whether a middleware may read `request.POST`. That uses up a multipart body, which the API
    would then take for an empty one, where it should refuse it."""
    return request.content_type in _FORM_TYPES and not request.path.startswith("/api/")


def number(text: str | None, default: int, low: int, high: int) -> int:
    """A number from a query or a form, kept within its range."""
    try:
        return min(max(int(text or ""), low), high)
    except ValueError:
        return default


def file_stem(name: str) -> str:
    """A name that any system can give a file: a slug, unless that would lose letters."""
    if name.isascii():
        return slugify(name)[:60]
    # Most systems allow 255 bytes, and a character takes up to four.
    return tidy(_NOT_IN_FILE_NAMES.sub(" ", tidy(name)))[:50].strip(". ")


def download(content: str | bytes, name: str, extension: str, media_type: str) -> HttpResponse:
    # Browsers take the second name. Some programs know only the first.
    header = f'attachment; filename="{slugify(name)[:60] or "cardsite"}.{extension}"'
    if not name.isascii() and (stem := file_stem(name)):
        header += f"; filename*=utf-8''{quote(stem)}.{extension}"
    return HttpResponse(content, content_type=media_type, headers={"Content-Disposition": header})
