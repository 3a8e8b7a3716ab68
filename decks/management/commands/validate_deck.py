import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from django.http import Http404

from cardsite import limits
from cardsite.text import counted
from decks.lists.entries import ListError
from decks.pasting import judge_list
from decks.validation import Problem, UnknownFormatError, Verdict
from decks.wording import in_formats
from rules.library import GameContent, get_game

ILLEGAL, UNREADABLE = 1, 2


class Command(BaseCommand):
    help = "Checks a decklist. Exits with 0 if it is legal, 1 if illegal, and 2 if unreadable."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("file", help="a decklist in any form, or - for standard input")
        parser.add_argument("--format", default="", help="by default the list's own, or standard")
        parser.add_argument("--json", action="store_true", help="print the verdict as JSON")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            game = get_game(options["game"])
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
                source = stream.read(limits.DECKLIST_BYTES + 1)
            verdict = judge_list(game, source, options["format"]).verdict
        except OSError as error:
            message = f"{file} can't be read: {error.strerror}."
            raise CommandError(message, returncode=UNREADABLE) from error
        except (Http404, ListError, UnknownFormatError) as error:
            raise CommandError(error, returncode=UNREADABLE) from error
        as_json = options["json"]
        self.stdout.write(
            msgspec.json.encode(verdict).decode() if as_json else _report(game, verdict)
        )
        if not verdict.legal:
            sys.exit(ILLEGAL)


def _report(game: GameContent, verdict: Verdict) -> str:
    state = "Legal" if verdict.legal else "Not legal"
    own = in_formats([game.formats[verdict.format]])
    lines = [f"{state} {own} ({counted(verdict.total, 'card')})."]
    lines += [f"- {_cited(game, problem)}" for problem in verdict.problems]
    lines += [f"Note: {_cited(game, warning)}" for warning in verdict.warnings]
    if others := in_formats(game.formats[slug] for slug in verdict.legal_in):
        lines.append(f"It is {'also ' * verdict.legal}legal {others}.")
    return "\n".join(lines)


def _cited(game: GameContent, problem: Problem) -> str:
    rule = game.rule(problem.rule) if problem.url else None
    return f"{problem.message} (Rule {rule.number}, {rule.slug})" if rule else problem.message
