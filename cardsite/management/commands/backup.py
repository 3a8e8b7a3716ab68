from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from cardsite import prepare
from cardsite.backups.saving import save
from cardsite.text import counted


class Command(BaseCommand):
    help = "Saves everything in one file. It is safe while the site runs."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stderr.style_func = None
        # An older database is saved as it is: this may be the backup before an upgrade.
        with prepare.exclusively():
            if not MigrationRecorder(connection).has_table():
                prepare.migrate()
                call_command("load_content")
        parts = save(file).parts
        users = counted(parts["accounts_user"].rows, "user")
        self.stderr.write(f"Saved {users} and all else to {file} ({file.stat().st_size:,} bytes).")
