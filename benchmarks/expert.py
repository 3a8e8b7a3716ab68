"""The expert slows no page, and takes about a second a move at most."""

import time
from itertools import islice
from statistics import median

from benchmarks.harness import ROUNDS, WARM_UP, Bench, Browser
from games import registry
from games.engine.search import Search
from tests.games.playing import games_with_engines, moments

MATCHES = 8  # between two experts. Each takes several seconds
MOVES = 40


def run(bench: Bench) -> None:
    _pages(bench)
    _moves(bench)


def _pages(bench: Bench) -> None:
    reader, player = (Browser(bench.site.port).as_guest() for _ in range(2))
    board = reader.api("POST", "matches/", {"game": "altered", "seed": 1})["url"]

    def page_seconds() -> float:
        times = []
        for _ in range(WARM_UP + ROUNDS):
            reader.get(board)
            times.append(reader.seconds)
        return median(times[WARM_UP:])

    def versions() -> list[int]:
        return [player.api("GET", path)["version"] for path in paths]

    before, paths = page_seconds(), []
    for seed in range(MATCHES):
        given = {"game": "altered", "seed": seed, "players": ["expert", "expert"]}
        match = player.api("POST", "matches/", given)
        paths.append(f"matches/{match['id']}/")
        player.api("POST", f"{paths[-1]}advance/", {"version": match["version"], "until": "choice"})
    waiting, deadline = versions(), time.monotonic() + 30
    while versions() == waiting:
        if time.monotonic() > deadline:
            raise RuntimeError("The expert didn't start to think.")
        time.sleep(0.1)
    during = page_seconds()
    if all(player.api("GET", path)["result"] for path in paths):
        raise RuntimeError("The expert finished before the pages did.")
    for path in paths:
        player.api("DELETE", path)
    bench.at_most("A board while the expert thinks, against before", during / before, 1.3, "times")


def _moves(bench: Bench) -> None:
    floor = median(bench.floor_seconds() for _ in range(ROUNDS))
    for game in games_with_engines():
        engine, seconds = registry.engine(game), []
        assert engine
        runs = moments(engine, engine.mode().setup(1), "bot")
        for paused in islice((each for each in runs if each.open_choices), MOVES):
            began = time.process_time()
            Search(paused, paused.open_choices[0]).best()
            seconds.append(time.process_time() - began)
        name = f"The expert's slowest move in {game} ({max(seconds):.2f} s)"
        bench.at_most(name, max(seconds) / floor, 2500)
