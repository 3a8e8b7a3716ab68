"""The board, stored matches, and the engines with no frames."""

import re
import time
from statistics import median

from benchmarks import pages
from benchmarks.harness import Bench, Browser
from benchmarks.inside import inside
from benchmarks.playouts import mid_games, play_on
from games import registry
from games.engine.simulation import Series, play_batch

MATCHES, ENDS = 6, 40  # the steps at each end of a match that are compared
BATCHES, BATCH, FLOORS = 100, 20, 10  # each batch of games follows so many floors
CHOICES_A_FLOOR = {"altered": 20, "shards": 45}  # Shards aims at 50, which is within the noise
PLAYOUT_BATCHES = 30
PLAYOUTS_A_FLOOR = {"altered": 0.2}  # release a45a6ba makes 0.1 to 0.2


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
    """Plays as `cardsite simulate` does, set-up included."""
    search = pages.search_case(bench)
    for slug in registry.slugs():
        engine = registry.engine(slug)
        assert engine is not None
        series = Series(slug, engine.mode().slug, ("random",) * engine.mode().seats[0])
        floors: list[float] = []
        choices: list[float] = []
        games: list[float] = []
        for first in range(0, BATCHES * BATCH, BATCH):
            # A server that has sat idle answers up to twice as slowly, which would flatter an
            # engine. So floors are taken as for pages: warm, and in turn with another request.
            for number in range(FLOORS):
                search(number)
                floors.append(bench.floor_seconds())
            began = time.perf_counter()
            totals = play_batch(series, range(first, first + BATCH))
            seconds = time.perf_counter() - began
            assert not totals.errors, totals.errors
            choices.append(totals.choices / seconds)
            games.append(BATCH / seconds)
        name = f"Random {registry.spec(slug).name}: {median(games):.0f} games"
        name += f" and {median(choices):,.0f} choices a second"
        name += f", with a floor of {median(floors) * 1000:.2f} ms"
        rate = median(choices) * median(floors)
        if slug in CHOICES_A_FLOOR:
            bench.at_least(name, rate, CHOICES_A_FLOOR[slug], "choices a floor")
        else:
            bench.note(name, f"{rate:.1f} choices a floor")


def playouts(bench: Bench) -> None:
    """What the expert's thinking is made of: a copy of the state, and quick bots to the end."""
    search = pages.search_case(bench)
    for slug in registry.slugs():
        positions = mid_games(slug)
        play_on(positions, 0)  # a match's first playouts also work out its cards' values
        floors: list[float] = []
        rates: list[float] = []
        for batch in range(1, PLAYOUT_BATCHES + 1):
            for number in range(FLOORS):
                search(number)
                floors.append(bench.floor_seconds())
            began = time.perf_counter()
            play_on(positions, batch)
            rates.append(len(positions) / (time.perf_counter() - began))
        name = f"{registry.spec(slug).name} from mid-game: {median(rates):.0f} playouts a second"
        name += f", with a floor of {median(floors) * 1000:.2f} ms"
        rate = median(rates) * median(floors)
        if slug in PLAYOUTS_A_FLOOR:
            bench.at_least(name, rate, PLAYOUTS_A_FLOOR[slug], "playouts a floor")
        else:
            bench.note(name, f"{rate:.3g} playouts a floor")
