"""Brings the database up to date: its tables, then the bundled content."""

import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def prepare() -> None:
    # Two commands started together must not both create the tables.
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print("Preparing the database…", file=sys.stderr)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        call_command("load_content")
