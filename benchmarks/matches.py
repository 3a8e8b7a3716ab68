"""The board, stored matches, and the engines with no frames."""

import re
import time
from statistics import median

from benchmarks.harness import Bench, Browser
from benchmarks.inside import inside
from games import registry
from games.engine.playout import play_out

MATCHES, ENDS = 6, 40  # the steps at each end of a match that are compared
BATCH = 10  # games between two floors
CHOICES_A_FLOOR = {"altered": 20, "shards": 50}


def board(bench: Bench) -> None:
    player = Browser(bench.site.port).as_guest()
    floors: list[float] = []
    played: list[list[float]] = []
    for seed in range(MATCHES):
        match = player.api(
            "POST", "matches/", {"game": "altered", "seed": seed, "players": ["bot"] * 2}
        )
        path, version, steps = f"/play/{match['id']}/", match["version"], []
        while True:
            floors.append(bench.floor_seconds())
            html = player.submit(path, {"version": version, "go": "step"}, HX_Request="true")
            steps.append(player.seconds)
            if player.api("GET", f"matches/{match['id']}/")["result"]:
                break
            version = int(re.findall(rb'name="version" value="(\d+)"', html)[0])
        played.append(steps)
    warm = played[1:]
    bench.at_most(
        "One step of the board", median(s for each in warm for s in each) / median(floors), 15
    )
    first, last = (
        median(s for each in warm for s in each[end]) for end in (slice(ENDS), slice(-ENDS, None))
    )
    length = round(median(map(len, warm)))
    bench.at_most(
        f"The last steps of a match of {length}, against its first", last / first, 1.5, "times"
    )
    bench.at_most("A stored match", float(inside(bench.site, "match_size")), 200, "KB")


def engines(bench: Bench) -> None:
    for slug in registry.slugs():
        engine = registry.engine(slug)
        assert engine is not None
        floors, seconds, choices, games = [], 0.0, 0, 0
        while seconds < 5:
            floors.append(bench.floor_seconds())
            began = time.perf_counter()
            for seed in range(games, games + BATCH):
                setup = engine.mode().setup(seed)
                choices += play_out(engine, setup, ["random"] * setup.seats).choices
            seconds, games = seconds + time.perf_counter() - began, games + BATCH
        name = f"Random {registry.spec(slug).name}: {games / seconds:.0f} games"
        name += f" and {choices / seconds:,.0f} choices a second"
        rate = choices / seconds * median(floors)
        if slug in CHOICES_A_FLOOR:
            bench.at_least(name, rate, CHOICES_A_FLOOR[slug], "choices a floor")
        else:
            bench.note(name, f"{rate:.1f} choices a floor")
