from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from cardsite.backups.restoring import restore
from cardsite.text import counted


class Command(BaseCommand):
    help = "Puts a backup in place of this site's data, all or nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace",
            action="store_true",
            help="restore even though the site has users; their data is first saved beside it",
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        self.stderr.style_func = None
        manifest, kept = restore(file, replace)
        users = counted(manifest.parts["accounts_user"].rows, "user")
        self.stderr.write(f"Restored {users} and all else, as of {manifest.made:%F %H:%M} UTC.")
        if kept:
            self.stderr.write(f"What the site held before is in {kept}.")
