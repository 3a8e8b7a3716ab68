"""What the API's views share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from rest_framework.exceptions import APIException, NotAuthenticated
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from cardsite import lengths
from cardsite.accounts import guests
from cardsite.accounts.models import User
from cardsite.json import Renderer

T = TypeVar("T")
_JSON = Renderer()


class View(GenericAPIView[Any]):
    """Serializers check input and describe the schema. Answers are plain data, which is faster."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Answers are JSON or a file, whatever the client asks for."""
        return _JSON, _JSON.media_type

    @property
    def viewer(self) -> User | None:
        return guests.viewer(self.request)

    @property
    def user(self) -> User:
        """For a route that needs a login."""
        if self.viewer is None:
            raise NotAuthenticated
        return self.viewer

    def read(self, serializer: type[Serializer[Any]], partial: bool = False) -> dict[str, Any]:
        checked = serializer(data=self.request.data, partial=partial)
        lengths.refuse_long_lists(checked)
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def page(self, items: Sequence[T] | QuerySet[Any], present: Callable[[T], Any]) -> Response:
        shown: Sequence[Any] = self.paginate_queryset(items) or []
        return self.get_paginated_response([present(item) for item in shown])


class PublicView(View):
    """Needs no login, and doesn't look for one."""

    authentication_classes = ()
    permission_classes = ()


class BadInput(APIException):
    """A 400 with a `detail`."""

    status_code = 400
