"""One-row queries for the busiest routes. The ORM takes several times longer to word such a query
than the database takes to run it, so these word each once. They send no signals."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def read(model: type[M], pk: str | int, lock: bool = False) -> M | None:
    """With `lock`, other writers of the row wait until the transaction ends."""
    db = connections[DEFAULT_DB_ALIAS]
    sql, names, converters = _reading(model)
    with db.cursor() as cursor:
        cursor.execute(sql + " FOR UPDATE" * (lock and db.features.has_select_for_update), [pk])
        row = cursor.fetchone()
    if row is None:
        return None
    values = list(row)
    for place, convert, column in converters:
        values[place] = convert(values[place], column, db)
    return model.from_db(db.alias, names, values)


def insert(row: Model) -> None:
    """A key that the database makes is not read back."""
    fields = [field for field in row._meta.concrete_fields if not field.db_returning]
    columns, places = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    _write(f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({places})', row, fields)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, names: Sequence[str], version: int | None = None) -> bool:
    """With `version`, it writes only if the stored row still has that one."""
    meta = row._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    if version is None:
        return _write(sql, row, fields, row.pk)
    return _write(f'{sql} AND "version" = %s', row, fields, row.pk, version)


def _write(sql: str, row: Model, fields: Sequence[Any], *more: Any) -> bool:
    db = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), db) for field in fields]
    with db.cursor() as cursor:
        cursor.execute(sql, [*values, *more])
        return bool(cursor.rowcount)


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """The query, and what the ORM would apply to its row, such as reading JSON and dates."""
    db, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields: Sequence[Any] = meta.concrete_fields
    converters = [
        (place, convert, column)
        for place, column in enumerate(field.get_col(meta.db_table) for field in fields)
        for convert in (*db.ops.get_db_converters(column), *column.get_db_converters(db))
    ]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f'SELECT {columns} FROM "{meta.db_table}" WHERE "{meta.pk.column}" = %s'
    return sql, [field.attname for field in fields], converters
