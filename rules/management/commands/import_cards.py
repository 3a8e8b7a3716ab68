from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError
from django.http import Http404
from rich.console import Console
from rich.progress import track

from cardsite.text import listed
from games.data import DataError
from rules.imports import card_sheets
from rules.imports.cards import CARD_FILES, import_cards, preview_cards
from rules.imports.download import Downloader, download_catalogue
from rules.imports.files import File, files_at
from rules.library import GameContent, get_game
from rules.services.switches import how_to_turn_on

T = TypeVar("T")


class Command(BaseCommand):
    help = "Imports a game's cards: JSON, gzipped JSON or CSV files, or a folder or zip of them."
    requires_system_checks: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._not_downloaded: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("game")
        add("paths", nargs="*", type=Path, metavar="path")
        add("--download", action="store_true", help="fetch the game's public catalogue instead")
        add("--language", action="append", help="with --download: en, fr...; may be repeated")
        add("--url", help="with --download: the address of a mirror")
        add("--timeout", type=float, default=30, help="with --download: seconds (default 30)")
        add("--date", type=date.fromisoformat, help="the day of the data, which bans cite")
        add("--dry-run", action="store_true", help="say what would change, and change nothing")
        add("--blanks-erase", action="store_true", help="let a blank cell erase a known value")
        add("--template", action="store_true", help="print a CSV to start from, and stop")

    def handle(self, *args: Any, paths: list[Path], download: bool, **options: Any) -> None:
        try:
            game = get_game(options["game"])
            if options["template"]:
                self.stdout.write(card_sheets.template(game.spec), ending="")
                return
            if download == bool(paths):
                raise CommandError("Give either the paths of catalogue files or --download.")
            if not download and (options["language"] or options["url"]):
                raise CommandError("--language and --url go with --download.")
            on_disk = (file for path in paths for file in files_at(path, CARD_FILES))
            files = self.downloads(game, options) if download else on_disk
            how = (options["date"], options["blanks_erase"], self._say)
            if options["dry_run"]:
                self.stdout.write(str(preview_cards(game, files, *how)))
                self._fail_if_incomplete("The preview leaves those out.")
                return
            *notes, summary = import_cards(game, files, *how)
        except Http404 as error:
            raise CommandError(error) from error
        except DataError as error:
            raise CommandError(f"{error}\nNo card was changed.") from error
        for note in notes:
            self.stderr.write(note, self.style.WARNING)
        self.stdout.write(summary)
        if download:
            self._say("\n".join(["", *how_to_turn_on(game)]))
        self._fail_if_incomplete("The sets that did come were imported.")

    def _fail_if_incomplete(self, outcome: str) -> None:
        """So that a script, or an owner who looks only at the last lines, knows to try again."""
        if self._not_downloaded:
            raise CommandError("\n".join([*self._not_downloaded, outcome]))

    def downloads(self, game: GameContent, options: dict[str, Any]) -> Iterator[File]:
        reader = game.plugin.reader
        if reader is None:
            raise CommandError(f"{game.name} has no public catalogue. Start from --template.")
        languages = [language.lower() for language in options["language"] or reader.languages[:1]]
        if not set(languages) <= set(reader.languages):
            raise CommandError(f"The catalogue's languages are {listed(list(reader.languages))}.")
        if not 0 < options["timeout"] <= 3600:
            raise CommandError("--timeout takes more than 0 seconds, and at most 3600.")
        url = reader.url if options["url"] is None else options["url"]
        downloader = Downloader(url, options["timeout"], self._say)
        yield from download_catalogue(
            reader,
            downloader,
            languages,
            lambda paths: self.progress(paths, "Downloading"),
            self._not_downloaded.append,
        )

    def _say(self, line: str) -> None:
        self.stderr.write(line, str)

    def progress(self, items: Sequence[T], doing: str) -> Iterator[T]:
        yield from track(items, doing, console=Console(stderr=True))
