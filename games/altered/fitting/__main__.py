"""Fits the quick bot's weights by self-play, or measures it. Run it in a checkout."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from subprocess import CalledProcessError

from msgspec.structs import asdict

from games.altered.engine.weights import FITTED, FITTED_PATH, Weights
from games.altered.fitting.decks import real_decks, starters
from games.altered.fitting.duels import from_git
from games.altered.fitting.fit import fit
from games.altered.fitting.measure import against, by_deck

_HEADING = "# Written by `python -m games.altered.fitting fit`. weights.py says what each means.\n"


def _fit(asked: argparse.Namespace) -> None:
    pools = [starters(), *([real_decks(asked.data)] if asked.data else [])]
    start = Weights() if asked.afresh else FITTED
    for games, weights in fit(start, pools, asked.games // 4, asked.rate, asked.seed):
        lines = [f"{name} = {value}\n" for name, value in asdict(weights).items()]
        asked.to.write_text(_HEADING + "".join(lines))
        print(f"{games:,} games played, and {asked.to} saved.", flush=True)


def _measure(asked: argparse.Namespace) -> None:
    rival, games, seed = from_git(asked.against), asked.games, asked.seed
    print(f"Starters, against {asked.against}: {against(rival, starters(), games, seed)}")
    if asked.data:
        decks = real_decks(asked.data)
        print(f"{len(decks)} real decks, against it: {against(rival, decks, games, seed)}")
    for name, rate in by_deck(starters(), games * 3 // 2, seed).items():
        print(f"{name}, against the other starters: {rate}")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m games.altered.fitting", description=__doc__)
    commands = parser.add_subparsers(required=True)
    fitting, measuring = commands.add_parser("fit"), commands.add_parser("measure")
    for command, run, games, fewest in (
        (fitting, _fit, 16_000, 4),
        (measuring, _measure, 2000, 40),
    ):
        command.set_defaults(run=run, fewest=fewest)
        command.add_argument("--games", type=int, default=games)
        command.add_argument("--seed", type=int, default=0)
        command.add_argument("--data", type=Path, help="a folder with real decks and their cards")
    fitting.add_argument("--afresh", action="store_true", help="start from the first guesses")
    fitting.add_argument("--rate", type=float, default=0.06, help="how far one result moves them")
    fitting.add_argument("--to", type=Path, default=FITTED_PATH)
    measuring.add_argument("--against", default="a45a6ba", help="the git revision of the rival")
    asked = parser.parse_args(arguments)
    if asked.games < asked.fewest:
        parser.error(f"--games must be at least {asked.fewest}.")
    try:
        asked.run(asked)
    except (OSError, CalledProcessError) as error:  # no such folder, or no such revision
        parser.error(str(error))


if __name__ == "__main__":
    main()
