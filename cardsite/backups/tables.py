"""Rows in and out of tables, the same on both databases. No `save()` runs, so no value changes."""

import datetime
import decimal
import uuid
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast

ROWS_IN_MEMORY = 200
# JSON writes these as strings.
TYPES = {
    "BinaryField": bytes,
    "DateField": datetime.date,
    "DateTimeField": datetime.datetime,
    "DecimalField": decimal.Decimal,
    "DurationField": datetime.timedelta,
    "TimeField": datetime.time,
    "UUIDField": uuid.UUID,
}


class Table:
    def __init__(self, model: type[Model]) -> None:
        self.model, self.name = model, model._meta.db_table
        fields = {str(field.column): field for field in model._meta.local_concrete_fields}
        self.columns = sorted(fields)
        self.fields = [fields[column] for column in self.columns]

    @property
    def shape(self) -> Any:
        """The type of a row."""
        types: list[Any] = [_type_of(field) for field in self.fields]
        return tuple.__class_getitem__(tuple(each | None if each else Any for each in types))

    def read(self) -> Iterator[tuple[Any, ...]]:
        # As text, JSON keeps its order of keys, and its null stays apart from SQL's.
        values = [
            Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
            for field in self.fields
        ]
        return self.model._base_manager.order_by("pk").values_list(*values).iterator(ROWS_IN_MEMORY)

    def write(self, rows: Iterable[tuple[Any, ...]]) -> None:
        quote = connection.ops.quote_name
        target = f"{quote(self.name)} ({', '.join(map(quote, self.columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                places = ", ".join(["%s"] * len(self.columns))
                # In batches, since Django would hold on to every row of an iterator.
                adapted = self._adapted(rows)
                while batch := list(islice(adapted, ROWS_IN_MEMORY)):
                    cursor.executemany(f"INSERT INTO {target} VALUES ({places})", batch)

    def _adapted(self, rows: Iterable[tuple[Any, ...]]) -> Iterator[list[Any]]:
        special = [(place, field) for place, field in enumerate(self.fields) if _type_of(field)]
        for row in map(list, rows):
            for place, field in special:
                row[place] = field.get_db_prep_save(row[place], connection)
            yield row


def stored_tables(loader: MigrationLoader) -> list[Table]:
    """The tables as the applied migrations left them, whatever the models have become since."""
    state = loader.project_state(
        [key for key in loader.graph.nodes if key in loader.applied_migrations]
    )
    models = state.apps.get_models(include_auto_created=True)
    tables = [Table(model) for model in models if model._meta.managed and not model._meta.proxy]
    return sorted(tables, key=lambda table: table.name)


def _type_of(field: "Field[Any, Any]") -> type | None:
    while target := getattr(field, "target_field", None):
        field = target
    return TYPES.get(field.get_internal_type())
