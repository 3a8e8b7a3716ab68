from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games import registry
from games.data import DataError
from rules.loading import load_bundled_games
from rules.models import Printing


class Command(BaseCommand):
    help = "Loads the bundled rules, cards and decks that have changed. Every command does this."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--hints", action="store_true", help="say which cards can be imported")

    def handle(self, *args: Any, hints: bool, **options: Any) -> None:
        self.stderr.style_func = None
        if hints:
            self.hint()
            return
        try:
            loaded = load_bundled_games()
        except DataError as error:
            raise CommandError(error) from error
        if loaded:
            self.stderr.write(f"Loaded {', '.join(loaded)}.")

    def hint(self) -> None:
        for slug in registry.slugs():
            imported = Printing.objects.filter(game=slug).exclude(set_name="")
            if registry.plugin(slug).reader and not imported.exists():
                self.stderr.write(
                    f"{registry.spec(slug).name} has only its starter cards. For the rest, run: "
                    f"cardsite import_cards {slug} --download (in a checkout: make cards)"
                )
