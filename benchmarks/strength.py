"""The expert against the quick bot: `python -m benchmarks.strength GAME`. It takes minutes.

In a duel, each deal is played twice, with the expert in each seat. Alone, both bots play each deal.
"""

import argparse
import time
from math import sqrt
from statistics import fmean, stdev

from games.engine.playout import play_out
from games.engine.simulation import Series
from play.playtests.estimates import Z_95, wilson

SEED = 2026  # never tune on it


def _share(wins: int, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins} of {games}: {wins / games:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--seed", type=int, default=SEED)
    given = parser.parse_args()
    engine = Series(given.game, "", ()).engine
    is_solo, experts, bots, began = engine.mode().seats[0] == 1, [], [], time.process_time()
    for number in range(given.games):
        if is_solo:
            mode, seat, deal = engine.modes[number % len(engine.modes)], 0, number
        else:
            mode, seat, deal = engine.mode(), number % 2, number // 2
        players = tuple("expert" if each == seat else "bot" for each in range(mode.seats[0]))
        setup = Series(given.game, mode.slug, players, given.seed).setup(deal)
        experts.append(seat in play_out(engine, setup, players).result.winners)
        bots.append(seat in play_out(engine, setup, ["bot"] * setup.seats).result.winners)
        print(f"{number} {mode.slug} expert={experts[-1]:d} quick={bots[-1]:d}", flush=True)
    print(f"The expert won {_share(sum(experts), given.games)}")
    if is_solo:
        gains = [expert - bot for expert, bot in zip(experts, bots, strict=True)]
        print(f"The quick bot won {_share(sum(bots), given.games)}")
        print(f"The gain is {fmean(gains):.1%} ± {Z_95 * stdev(gains) / sqrt(given.games):.1%}")
    print(f"{(time.process_time() - began) / given.games:.2f} s of CPU a game")


if __name__ == "__main__":
    main()
