from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.http import Http404

from cardsite.text import counted, listed
from rules.imports.originals import restore_originals
from rules.library import get_game
from rules.models import Card


class Command(BaseCommand):
    help = "Undoes your tables' and edits' changes to a game's own cards. Bans stay."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("codes", nargs="*", metavar="code")
        parser.add_argument("--all", action="store_true", help="every card that you have changed")

    def handle(self, *args: Any, codes: list[str], **options: Any) -> None:
        try:
            game = get_game(options["game"])
        except Http404 as error:
            raise CommandError(error) from error
        if options["all"] == bool(codes):
            raise CommandError("Give either the codes of cards or --all.")
        cards = Card.objects.filter(game=game.slug, original__isnull=False)
        if codes:
            keys = {game.plugin.card_key(code): code for code in codes}
            cards = cards.filter(key__in=keys)
            if others := [keys[key] for key in sorted(keys.keys() - {c.key for c in cards})]:
                raise CommandError(f"No original is kept of {listed(others)}. Nothing was changed.")
        self.stdout.write(f"Restored {counted(len(restore_originals(cards)), 'card')}.")
