import json
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games import registry
from games.engine.modes import SetupError, Value
from games.engine.playout import PLAYERS
from games.engine.simulation import Series, Totals, cores, simulate
from games.engine.worlds import expertise_of

ERRORS_SHOWN = 5


class Command(BaseCommand):
    help = "Bots play whole games, over every pairing of the ready decks. It needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=registry.slugs())
        parser.add_argument("--mode", default="", help="By default the game's first.")
        parser.add_argument("--games", type=int, default=100)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--players", default="", metavar="P,P", help="bot, expert or random, by seat."
        )
        parser.add_argument("--decks", default="", metavar="D,D", help="Ready decks, by seat.")
        parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
        parser.add_argument("--workers", type=int, default=cores(), help="By default, all cores.")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, games: int, workers: int, **options: Any) -> None:
        if games < 1 or workers < 1:
            raise CommandError("--games and --workers must be at least 1.", returncode=2)
        try:
            series = self.series(**options)
            series.engine.compile(series.setup(0))
        except SetupError as error:
            raise CommandError(str(error), returncode=2) from None
        began = time.perf_counter()
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        # Drawn without a thread of its own, since the workers may be forked.
        with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as bar:
            task = bar.add_task("Playing", total=games)
            totals = simulate(
                series, games, workers, lambda done: bar.update(task, completed=done, refresh=True)
            )
        seconds = time.perf_counter() - began
        (self.write_json if options["json"] else self.write_text)(series, totals, seconds)
        if totals.errors:
            shown = "\n".join(totals.errors[:ERRORS_SHOWN])
            raise CommandError(f"{len(totals.errors)} of {games} games didn't finish.\n{shown}")

    def series(
        self, game: str, mode: str, seed: int, players: str, decks: str, **options: Any
    ) -> Series:
        chosen = Series(game, mode, ()).engine.mode(mode)
        seated = _words(players) or ("bot",) * chosen.seats[0]
        if not set(seated) <= set(PLAYERS):
            raise SetupError("A player is bot or random or expert, as in --players bot,random.")
        if "expert" in seated:
            expertise_of(Series(game, mode, ()).engine)
        defaults = {setting.key: setting.default for setting in chosen.settings}
        pairs = (option.partition("=") for option in options["option"])
        values = {key: _value(text, defaults.get(key)) for key, _, text in pairs}
        return Series(game, chosen.slug, seated, seed, values, _words(decks))

    def write_json(self, series: Series, totals: Totals, seconds: float) -> None:
        names = ("games", "finished", "wins", "steps", "choices", "rounds", "reasons")
        figures = {name: getattr(totals, name) for name in names}
        self.stdout.write(json.dumps({**figures, "seconds": round(seconds, 3)}))

    def write_text(self, series: Series, totals: Totals, seconds: float) -> None:
        write, finished = self.stdout.write, totals.finished or 1
        write(
            f"{totals.finished:,} of {totals.games:,} games finished in {seconds:.1f} s "
            f"({totals.games / seconds:,.0f} games and {totals.choices / seconds:,.0f} choices a "
            f"second). A game averaged {totals.rounds / finished:.1f} rounds and "
            f"{totals.steps / finished:.0f} steps."
        )
        for seat, (player, wins) in enumerate(zip(series.players, totals.wins, strict=True)):
            write(f"Seat {seat} ({player}) won {wins:,} ({wins / finished:.1%}).")
        for reason, count in sorted(totals.reasons.items(), key=lambda pair: -pair[1]):
            write(f"{count:>7,}  {reason}")


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _value(text: str, default: Value | None) -> Value:
    """What can't be read stays text, and the mode then says what it takes."""
    if isinstance(default, bool):
        return {"true": True, "false": False}.get(text.lower(), text)
    return int(text) if isinstance(default, int) and text.isdecimal() else text
