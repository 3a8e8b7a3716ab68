"""The health check, the API's reference page, and error pages."""

import sys
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, TooManyFieldsSent
from django.db import DatabaseError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from drf_spectacular.generators import SchemaGenerator

from cardsite import disk
from cardsite.accounts.models import User


def refusal(
    request: HttpRequest, status: int, title: str, detail: str, sign_in: str = ""
) -> HttpResponse:
    """An error as JSON for programs and scripts, and as a page for people. `sign_in` is the
    address at which they may sign in, if that could help."""
    said = {"detail": detail, "sign_in": sign_in} if sign_in else {"detail": detail}
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        return JsonResponse(said, status=status)
    return HttpResponse(render_to_string("error.html", {"title": title, **said}), status=status)


def is_member(request: HttpRequest) -> bool:
    user = getattr(request, "user", None)
    return isinstance(user, User) and not user.is_guest


def signed_out(request: HttpRequest) -> HttpResponse:
    detail = "You were signed out after this page was opened, so nothing was saved."
    return refusal(request, 403, "You are signed out", detail, _sign_in_and_return(request))


def _sign_in_and_return(request: HttpRequest) -> str:
    """To this page, or to the one that sent this write. The sign-in page checks the address."""
    is_page = request.method == "GET" and "HX-Request" not in request.headers
    page = request.get_full_path() if is_page else request.headers.get("Referer", "")
    return reverse("accounts:sign-in", query={"next": page} if page else None)


def outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The answer if this error is no bug, but the disk's or the database's."""
    if disk.is_full(error, settings.DATA_DIR):
        detail = "The site's disk is full, so nothing can be saved until its owner frees space."
        return refusal(request, 503, "The disk is full", detail)
    if isinstance(error, OperationalError):
        detail = "The site can't reach its database just now. Please try again in a moment."
        return refusal(request, 503, "Back soon", detail)
    return None


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database is unreachable"}, status=503)
    return JsonResponse({"status": "ok"})


def api_reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api_reference.html", {"groups": _operations()})


@cache
def _operations() -> dict[str, list[tuple[str, str, str]]]:
    groups: dict[str, list[tuple[str, str, str]]] = {}
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    for path, methods in schema["paths"].items():
        for method, each in methods.items():
            groups.setdefault(each["tags"][0], []).append(
                (method, path, each.get("description", ""))
            )
    return groups


def api_console(request: HttpRequest) -> HttpResponse:
    response = render(request, "api_console.html")
    # Swagger UI sets style attributes.
    response["Content-Security-Policy"] = (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
    )
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The site couldn't read this request."
    if isinstance(exception, DisallowedHost):
        detail = "The site doesn't know this address. Its owner can add it to "
        detail += "CARDSITE_ALLOWED_HOSTS."
    elif isinstance(exception, TooManyFieldsSent):
        detail = f"A form may hold at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} values."
    return refusal(request, 400, "Bad request", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, "Not allowed", str(exception) or "You may not do that here.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "Nothing is at this address, or it belongs to someone who hasn't shared it."
    if request.path.startswith(("/api/", settings.STATIC_URL)) or is_member(request):
        return refusal(request, 404, "Not found", detail)
    detail += " If it is yours, sign in to see it."
    return refusal(request, 404, "Not found", detail, _sign_in_and_return(request))


def server_error(request: HttpRequest) -> HttpResponse:
    """Also for what fails outside a view, such as saving the session."""
    detail = "The site hit an error. Please try again."
    return outage(request, sys.exception()) or refusal(request, 500, "Something broke", detail)


def csrf_failure(request: HttpRequest, **kwargs: Any) -> HttpResponse:
    # Only signing in or out changes the secret.
    is_outdated = kwargs.get("reason", "").endswith("incorrect.")
    if is_outdated and not is_member(request):
        return signed_out(request)
    detail = "This page has expired, or cookies are off. Go back, reload it and try again."
    return refusal(request, 403, "Please reload", detail)
