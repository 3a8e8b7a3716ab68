"""What the API's views share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from rest_framework.exceptions import APIException
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import Serializer

T = TypeVar("T")


class View(GenericAPIView[Any]):
    """Serializers check input and describe the schema. Answers are plain data, which is faster."""

    def read(self, serializer: type[Serializer[Any]], partial: bool = False) -> dict[str, Any]:
        checked = serializer(data=self.request.data, partial=partial)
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
