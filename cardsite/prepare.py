"""Brings the database up to date: its tables, then the bundled content."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

ADVISORY_LOCK = int.from_bytes(b"cardsite")


def prepare() -> None:
    with exclusively():
        migrate()
        call_command("load_content")


@contextmanager
def exclusively() -> Iterator[None]:
    """One process at a time, on any machine. The lock is freed however its holder ends."""
    name = connection.settings_dict["NAME"]
    try:
        with _file_lock(name) if connection.vendor == "sqlite" else _advisory_lock(name):
            yield
    except DatabaseError as error:
        raise CommandError(f"Can't use the database {name}: {error}") from error


def _file_lock(name: str) -> AbstractContextManager[object]:
    try:
        return FileLock(f"{name}.lock").acquire()
    except OSError as error:
        raise CommandError(f"Can't use the database {name}: {error.strerror}.") from error


@contextmanager
def _advisory_lock(name: str) -> Iterator[None]:
    import psycopg

    # Outside the pool, which would hide the reason for a failure behind a timeout.
    try:
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(
            f"Can't reach the PostgreSQL database {name!r}. Check DATABASE_URL, and that the "
            f"server is running.\n{error}"
        ) from error
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield


def migrate() -> None:
    executor = MigrationExecutor(connection)
    refuse_newer(executor.loader, executor.loader.applied_migrations, "The database")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        print("Preparing the database…", file=sys.stderr)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def refuse_newer(loader: MigrationLoader, applied: Iterable[tuple[str, str]], what: str) -> None:
    known = set(loader.disk_migrations)
    known.update(old for each in loader.disk_migrations.values() for old in each.replaces)
    if unknown := sorted(set(applied) - known):
        raise CommandError(
            f"{what} is from a newer Cardsite: it has the migration {'.'.join(unknown[0])}, "
            "which this version lacks. Upgrade Cardsite, then try again."
        )


def disconnect() -> None:
    """Closes this thread's connection, and the pool with its threads."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
