"""The one query that nearly every page with a deck makes."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

_KEYS_A_QUERY = 10_000  # SQLite takes 32,766 parameters


def rows_by_key(
    model: type[Model],
    columns: tuple[str, ...],
    keys: Collection[str],
    **among: Collection[str | int],
) -> Iterator[tuple[Any, ...]]:
    """As `filter(key__in=keys, column__in=values).values_list(*columns)`, with JSON left as text.

    The ORM takes 0.7 ms to word such a query, and this 0.1 ms. Validating a deck through the API
    needs that gain to meet its target.
    """
    remaining = iter(keys)
    while batch := list(islice(remaining, _KEYS_A_QUERY)):
        wanted = among | {"key": batch}
        conditions = (f'"{name}" IN ({", ".join(["%s"] * len(v))})' for name, v in wanted.items())
        with connection.cursor() as cursor:
            cursor.execute(
                f"{_select(model._meta.db_table, columns)} WHERE {' AND '.join(conditions)}",
                [value for values in wanted.values() for value in values],
            )
            rows = cursor.fetchall()
        yield from rows


@cache
def _select(table: str, columns: tuple[str, ...]) -> str:
    return f'SELECT {", ".join(map(connection.ops.quote_name, columns))} FROM "{table}"'
