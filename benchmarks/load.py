"""Two hundred simulated users for a minute, and what the server costs to start and keep."""

import random
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from urllib.parse import quote

from benchmarks.harness import Bench, Browser
from benchmarks.pages import CARD_SEARCHES, QUESTIONS, decklists

USERS, SECONDS = 200, 60
THINKING = (0.5, 1.5)  # seconds between a user's requests


def _user(port: int, number: int, ends: float) -> list[tuple[str, float | None]]:
    """Each request's kind and seconds; None for an error."""
    dice = random.Random(number)
    time.sleep(dice.uniform(0, 3))
    user = Browser(port).as_guest()
    deck = user.api("POST", "decks/", {"game": "altered", "decklist": dice.choice(decklists())})
    campaign = {"game": "shards", "campaign": "saga", "name": "Ours", "players": ["A", "B"]}
    campaign_id = user.api("POST", "campaigns/", campaign)["id"]

    def tap() -> object:
        button = {dice.choice(("add", "remove")): dice.choice(deck["cards"][1:])["code"]}
        return user.submit(f"{deck['url']}tap/", button, HX_Request="true")

    actions: dict[str, Callable[[], object]] = {
        "front page": lambda: user.get("/"),
        "rulebook": lambda: user.get("/shards/rules/"),
        "rule": lambda: user.get("/altered/rules/keyword.tough/"),
        "search page": lambda: user.get(f"/search/?q={quote(dice.choice(QUESTIONS)[1])}"),
        "card search": lambda: user.get(f"/altered/cards/?q={quote(dice.choice(CARD_SEARCHES))}"),
        "deck list": lambda: user.get("/decks/"),
        "deck": lambda: user.get(deck["url"]),
        "builder": lambda: user.get(f"{deck['url']}build/"),
        "statistics": lambda: user.get(f"{deck['url']}statistics/"),
        "gallery": lambda: user.get("/decks/gallery/?game=altered&card=Kelon+Elemental"),
        "campaign": lambda: user.get(f"/campaigns/{campaign_id}/"),
        "tap": tap,
    }
    done: list[tuple[str, float | None]] = []
    while time.monotonic() < ends:
        kind = dice.choice([*actions, "tap", "tap", "tap"])
        try:
            actions[kind]()
            done.append((kind, user.seconds))
        except (OSError, RuntimeError):
            done.append((kind, None))
            user.connection.close()
        time.sleep(dice.uniform(*THINKING))
    return done


def crowd(bench: Bench) -> None:
    ends = time.monotonic() + SECONDS
    with ThreadPoolExecutor(USERS) as threads:
        users = [threads.submit(_user, bench.site.port, number, ends) for number in range(USERS)]
    done = [request for user in users for request in user.result()]
    by_kind = defaultdict(list)
    for kind, seconds in done:
        if seconds is not None:
            by_kind[kind].append(seconds * 1000)
    times = [each for group in by_kind.values() for each in group]
    bench.at_most(f"{USERS} users for {SECONDS} s", len(done) - len(times), 0, "errors")
    p95 = quantiles(times, n=20)[-1]
    bench.note("What they got", f"{len(times) / SECONDS:.0f} requests a second, p95 {p95:.0f} ms")
    slowest = sorted(by_kind, key=lambda kind: -median(by_kind[kind]))[:3]
    bench.note("The slowest", ", ".join(f"{k} {median(by_kind[k]):.1f} ms" for k in slowest))
    bench.at_most("The largest worker", largest_process(bench), 200, "MB")


def largest_process(bench: Bench) -> float:
    rows = subprocess.check_output(["ps", "-A", "-o", "pgid=,rss="], text=True).splitlines()
    ours = (int(rss) for group, rss in map(str.split, rows) if int(group) == bench.site.process.pid)
    return max(ours) / 1024


def start(bench: Bench) -> None:
    def seconds() -> float:
        bench.site.stop()
        began = time.perf_counter()
        bench.site.start()
        Browser(bench.site.port).get("/")
        return time.perf_counter() - began

    bench.at_most(
        "From a later start to the first page", median(seconds() for _ in range(3)), 3, "s"
    )
