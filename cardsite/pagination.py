from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.pagination import PageNumberPagination

from cardsite import limits
from cardsite.http import number

T = TypeVar("T")


class Pagination(PageNumberPagination):
    page_size_query_param = "page_size"
    max_page_size = limits.PAGE_SIZE


class Window(Generic[T]):
    """A page of rows that costs one query, since it doesn't count the rest."""

    def __init__(self, rows: QuerySet[Any, T], request: HttpRequest, size: int) -> None:
        self.number = number(request.GET.get("page"), 1, 1, 100_000)
        found = list(rows[(self.number - 1) * size : self.number * size + 1])
        self.items = found[:size]
        self.has_previous, self.has_next = self.number > 1, len(found) > size
        self.has_other_pages = self.has_previous or self.has_next
        self.previous_page_number, self.next_page_number = self.number - 1, self.number + 1
