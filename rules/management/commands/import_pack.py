import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.data import DataError
from rules.imports.files import files_at
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import example_folder, import_pack, preview_pack


class Command(BaseCommand):
    help = "Adds or updates a whole game from a pack: a folder or zip of its rules and cards."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="the pack's folder or zip")
        parser.add_argument(
            "--example", action="store_true", help="write an example pack to this folder, and stop"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would change, and change nothing"
        )
        parser.add_argument(
            "--replace", action="store_true", help="take the place of another game with its slug"
        )

    def handle(self, *args: Any, path: Path, example: bool, **options: Any) -> None:
        if example:
            self.write_example(path)
            return
        if path.name == "game.toml":
            path = path.parent
        try:
            files = files_at(path, PACK_FILES)
            if options["dry_run"]:
                self.stdout.write(str(preview_pack(files)))
                return
            _, (*notes, summary) = import_pack(files, options["replace"])
        except DataError as error:
            raise CommandError(f"{error}\nNothing was changed.") from error
        for note in notes:
            self.stderr.write(note, self.style.WARNING)
        self.stdout.write(summary)

    def write_example(self, folder: Path) -> None:
        try:
            if folder.exists() and any(folder.iterdir()):
                raise CommandError(f"{folder} is not empty. Name a new folder.")
            shutil.copytree(example_folder(), folder, dirs_exist_ok=True)
        except OSError as error:
            raise CommandError(f"{folder} can't be written: {error.strerror or error}.") from error
        self.stdout.write(
            f"Wrote an example pack. Edit it, then run: cardsite import_pack {folder}"
        )
