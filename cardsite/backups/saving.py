"""Writes a backup: every table as it stood at one moment, while the site carries on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils.crypto import salted_hmac

from cardsite.accounts import sign_ins
from cardsite.backups import archive
from cardsite.backups.tables import stored_tables
from cardsite.prepare import refuse_newer

# The sessions that hold, unsigned. With them a site that has another secret key can keep its
# guests, and the backup needn't carry the key.
SIGN_INS = "sign-ins"


def save(path: Path) -> archive.Manifest:
    with archive.writing(path) as writer, _snapshot():
        loader = MigrationLoader(connection)
        applied = list(loader.applied_migrations)
        refuse_newer(loader, applied, "The database")
        for table in stored_tables(loader):
            writer.add(table.name, table.columns, table.read())
        writer.add(SIGN_INS, ["key", "data"], _sign_ins())
        return writer.finish(applied, key_fingerprint())


def key_fingerprint() -> str:
    return salted_hmac("cardsite.backups", "fingerprint", algorithm="sha256").hexdigest()[:16]


def _sign_ins() -> Iterator[tuple[str, dict[str, Any]]]:
    for each in sign_ins.stored():
        if each.holds:
            yield each.key, {**each.data, HASH_SESSION_KEY: None}


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # A restore waits for this lock. Its TRUNCATE would empty even this snapshot.
            cursor.execute("LOCK TABLE django_migrations IN ACCESS SHARE MODE")
            yield
        return
    with connection.cursor() as cursor:
        # `atomic` would begin IMMEDIATE, and keep every writer waiting.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
