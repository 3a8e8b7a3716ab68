"""Puts a backup in place of the site's data, in one transaction."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from cardsite import prepare
from cardsite.accounts import sign_ins
from cardsite.accounts.models import User
from cardsite.backups import archive, restored, saving
from cardsite.backups.archive import BackupError, Reader
from cardsite.backups.tables import Table, stored_tables
from cardsite.text import counted


def restore(path: Path, replace: bool = False) -> tuple[archive.Manifest, Path | None]:
    """Gives the backup's manifest and, if users' data was replaced, the file that keeps it."""
    loader, kept = MigrationLoader(None), None
    with archive.reading(path) as original:
        prepare.refuse_newer(loader, original.manifest.migrations, "The backup")
        with prepare.exclusively():
            prepare.migrate()
            if not replace:
                _refuse_to_overwrite()
            with _up_to_date(original, loader) as backup:
                tables = _tables_of(backup)
                if User.objects.exists():
                    kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.zip"
                    saving.save(kept)
                with _transaction(tables):
                    if not replace:
                        _refuse_to_overwrite()  # again, now that nobody can join
                    _fill(tables, backup)
                    restored.send(None)
            call_command("load_content")
    return original.manifest, kept


def _refuse_to_overwrite() -> None:
    if users := User.objects.count():
        raise BackupError(
            f"This site already has {counted(users, 'user')}, so nothing was changed. To put the "
            "backup in place of all their data, add --replace."
        )


def _tables_of(backup: Reader) -> list[Table]:
    tables = stored_tables(MigrationLoader(connection))
    expected = {table.name: table.columns for table in tables} | {saving.SIGN_INS: ["key", "data"]}
    found = {name: part.columns for name, part in backup.manifest.parts.items()}
    for name in sorted(expected | found):
        if expected.get(name) != found.get(name):
            raise BackupError(
                f"The backup's table {name} is not as its migrations describe it. "
                "Nothing was changed."
            )
    return tables


@contextmanager
def _transaction(tables: list[Table]) -> Iterator[None]:
    """Keeps other writers out, and lets rows come in any order."""
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            if connection.vendor == "postgresql":
                names = ", ".join(connection.ops.quote_name(table.name) for table in tables)
                with connection.cursor() as cursor:
                    cursor.execute(f"LOCK TABLE django_migrations, {names}")
            yield
    except (DatabaseError, msgspec.DecodeError) as error:
        raise BackupError(f"Can't restore the backup, so nothing was changed: {error}") from error


def _fill(tables: list[Table], backup: Reader) -> None:
    names = [table.name for table in tables]
    _execute(connection.ops.sql_flush(no_style(), names))
    for table in tables:
        table.write(backup.rows(table.name, table.shape))
    connection.check_constraints(names)
    if backup.manifest.key_fingerprint != saving.key_fingerprint():
        sessions = backup.rows(saving.SIGN_INS, tuple[str, dict[str, Any]])
        while batch := list(islice(sessions, sign_ins.BATCH)):
            sign_ins.sign_again(batch)
    # Last, since a rollback wouldn't undo it. SQLite's own counters follow the rows.
    _execute(connection.ops.sequence_reset_sql(no_style(), [table.model for table in tables]))


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@contextmanager
def _up_to_date(backup: Reader, loader: MigrationLoader) -> Iterator[Reader]:
    """An older backup is loaded into its own schema, aside, then migrated and saved again."""
    applied = set(backup.manifest.migrations)
    if applied >= set(loader.graph.nodes):
        yield backup
        return
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.DATA_DIR) as folder:
        with _scratch_database(Path(folder, "scratch.sqlite3")):
            _build_schema(applied)
            tables = _tables_of(backup)
            with _transaction(tables):
                _fill(tables, backup)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            saving.save(Path(folder, "migrated.zip"))
        with archive.reading(Path(folder, "migrated.zip")) as migrated:
            yield migrated


def _build_schema(applied: set[tuple[str, str]]) -> None:
    # With these on record, the graph uses a squashed migration only where it fits them.
    recorder = MigrationRecorder(connection)
    for app, name in applied:
        recorder.record_applied(app, name)
    executor = MigrationExecutor(connection)
    loader, graph = executor.loader, executor.loader.graph
    done, loader.applied_migrations = loader.applied_migrations, {}
    recorder.flush()
    plan = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in done])


@contextmanager
def _scratch_database(path: Path) -> Iterator[None]:
    """It stands in as the default, so that no data migration can reach the site's own."""
    own = connections[DEFAULT_DB_ALIAS]
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    connections[DEFAULT_DB_ALIAS] = scratch = DatabaseWrapper(own.settings_dict | config)
    try:
        yield
    finally:
        scratch.close()
        connections[DEFAULT_DB_ALIAS] = own
