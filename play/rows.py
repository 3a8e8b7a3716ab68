"""The two queries of a step, in plain SQL. The ORM would take far longer to word them."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from play.models import Match

_FIELDS: list[Any] = list(Match._meta.concrete_fields)
_COLUMNS = ", ".join(f'"{field.column}"' for field in _FIELDS)
_SELECT = f"SELECT {_COLUMNS} FROM play_match WHERE id = %s"

_PROGRESS = ("version", "last_step", "round", "position", "tail", "result", "updated")
_WRITTEN = [field for field in _FIELDS if field.name in _PROGRESS]
_CHANGES = ", ".join(f'"{field.column}" = %s' for field in _WRITTEN)
_UPDATE = f"UPDATE play_match SET {_CHANGES} WHERE id = %s AND version = %s"


@cache
def _converters() -> list[tuple[int, Any, Any]]:
    """What the ORM would apply to a row, such as reading JSON and dates."""
    db, found = connections[DEFAULT_DB_ALIAS], []
    for place, field in enumerate(_FIELDS):
        column = field.get_col(Match._meta.db_table)
        converters = [*db.ops.get_db_converters(column), *column.get_db_converters(db)]
        found += [(place, convert, column) for convert in converters]
    return found


def read(match_id: str) -> Match | None:
    db = connections[DEFAULT_DB_ALIAS]
    with db.cursor() as cursor:
        cursor.execute(_SELECT, [match_id])
        row = cursor.fetchone()
    if row is None:
        return None
    values = list(row)
    for place, convert, column in _converters():
        values[place] = convert(values[place], column, db)
    return Match.from_db(db.alias, [field.attname for field in _FIELDS], values)


def write_progress(match: Match, old_version: int) -> bool:
    """False if another request has moved the match on first."""
    db = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(match, field.attname), db) for field in _WRITTEN]
    with db.cursor() as cursor:
        cursor.execute(_UPDATE, [*values, match.pk, old_version])
        return bool(cursor.rowcount)
