"""One-row queries, for programs that import them. The site itself uses the ORM directly."""

from collections.abc import Sequence
from typing import TypeVar

from django.db.models import Model

M = TypeVar("M", bound=Model)


def read(model: type[M], pk: str | int, lock: bool = False) -> M | None:
    """With `lock`, other writers of the row wait until the transaction ends."""
    rows = model._base_manager.filter(pk=pk)
    return next(iter(rows.select_for_update() if lock else rows), None)


def insert(row: Model) -> None:
    type(row)._base_manager.bulk_create([row])


def update(row: Model, names: Sequence[str], version: int | None = None) -> bool:
    """With `version`, it writes only if the stored row still has that one."""
    wanted = {"pk": row.pk} if version is None else {"pk": row.pk, "version": version}
    changes = {name: getattr(row, name) for name in names}
    return bool(type(row)._base_manager.filter(**wanted).update(**changes))
