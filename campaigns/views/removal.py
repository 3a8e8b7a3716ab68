"""Tells someone whose access was taken away, on every page of that campaign."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from campaigns.sharing import RemovedError
from cardsite.views import refusal


def telling_the_removed(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except RemovedError as error:
            return refusal(request, 404, "No longer shared with you", str(error))

    return wrapped
