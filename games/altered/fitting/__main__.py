"""Fits the quick bot's weights by self-play, or measures it. Run it in a checkout."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from subprocess import CalledProcessError

from msgspec.structs import asdict, astuple

from games.altered.engine.weights import Leaning, Weights, fitted, path_of
from games.altered.fitting.decks import faction_of, real_decks, starters
from games.altered.fitting.duels import from_git
from games.altered.fitting.fit import GAMES_A_NUDGE, fit
from games.altered.fitting.measure import against, by_deck

_HEADING = "# Written by `python -m games.altered.fitting fit`. weights.py says what each means."


def _as_toml(weights: Weights) -> str:
    numbers = asdict(weights)
    leanings = asdict(numbers.pop("leanings"))
    lines = [_HEADING, *(f"{name} = {value}" for name, value in numbers.items())]
    lines += ["", "[leanings]", f"# {', '.join(Leaning.__struct_fields__)}"]
    for trait, leaning in leanings.items():
        lines.append(f"{trait:13} = [{', '.join(f'{each:6.3f}' for each in astuple(leaning))}]")
    return "\n".join(lines) + "\n"


def _fit(asked: argparse.Namespace) -> None:
    pools = [starters()] * 3 + ([real_decks(asked.data)] if asked.data else [])
    start, to = (
        Weights() if asked.afresh else fitted(asked.faction),
        asked.to or path_of(asked.faction),
    )
    nudges = asked.games // GAMES_A_NUDGE
    for games, weights in fit(start, pools, nudges, asked.rate, asked.seed, asked.faction):
        to.write_text(_as_toml(weights))
        print(f"{games:,} games played, and {to} saved.", flush=True)


def _measure(asked: argparse.Namespace) -> None:
    rival, games, seed = from_git(asked.against), asked.games, asked.seed
    print(f"Starters, against {asked.against}: {against(rival, starters(), games, seed)}")
    if asked.data:
        decks = real_decks(asked.data)
        print(f"{len(decks)} real decks, against it: {against(rival, decks, games, seed)}")
    for name, rate in by_deck(starters(), games * 6, seed).items():
        print(f"{name}, against the other starters: {rate}")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m games.altered.fitting", description=__doc__)
    commands = parser.add_subparsers(required=True)
    fitting, measuring = commands.add_parser("fit"), commands.add_parser("measure")
    for command, run, games, fewest in (
        (fitting, _fit, 100_000, GAMES_A_NUDGE),
        (measuring, _measure, 2000, 40),
    ):
        command.set_defaults(run=run, fewest=fewest)
        command.add_argument("--games", type=int, default=games)
        command.add_argument("--seed", type=int, default=0)
        command.add_argument("--data", type=Path, help="a folder with real decks and their cards")
    fitting.add_argument("--afresh", action="store_true", help="start from the first guesses")
    fitting.add_argument("--rate", type=float, default=0.13, help="how far one result moves them")
    fitting.add_argument("--to", type=Path, help="a file other than the one that the bot reads")
    factions = [faction_of(deck) for deck in starters()]
    fitting.add_argument("--faction", choices=factions, default="", help="fit its own weights")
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
