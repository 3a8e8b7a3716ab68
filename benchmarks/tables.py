"""What running tables cost the other pages."""

import re
import time
from multiprocessing.synchronize import Event

from benchmarks.harness import Bench, Browser
from benchmarks.meanwhile import playing, slowdown

TABLES, DEVICES, TURN_SECONDS = 25, 4, 15
VERSION = re.compile(rb"version\D{1,4}(\d+)")


def _play(port: int, ready: Event, running: Event) -> None:
    """Every device polls as its page does, and each table passes the turn now and then."""
    devices = []
    for _ in range(TABLES):
        seats = [Browser(port).as_guest() for _ in range(DEVICES)]
        table = seats[0].api("POST", "tables/", {"game": "tbdtcg", "name": "Host"})
        path = f"tables/{table['code']}/"
        keys = [seat.api("POST", f"{path}join/", {})["watch"] for seat in seats]
        seats[0].api("POST", f"{path}taps/", {"key": "start", "kind": "start"})
        devices += [(seat, path, key, seats[0]) for seat, key in zip(seats, keys, strict=True)]
    ready.set()
    versions, interval = dict.fromkeys(range(len(devices)), 0), table["poll_ms"] / 1000
    passes_every = round(TURN_SECONDS / TABLES / interval * len(devices))
    for tick in range(100_000):
        running.wait()
        began, place = time.perf_counter(), tick % len(devices)
        device, path, key, _ = devices[place]
        if update := device.get(f"/tables/watch/{key}/?version={versions[place]}"):
            versions[place] = int(VERSION.findall(update)[0])
        if tick % passes_every == 0:
            _, path, _, host = devices[tick // passes_every * DEVICES % len(devices)]
            moves = host.api("GET", path)["play"]["moves"]
            host.api("POST", f"{path}taps/", {"key": str(tick), "kind": "pass", "at": moves})
        time.sleep(max(interval / len(devices) - (time.perf_counter() - began), 0))


def run(bench: Bench) -> None:
    with playing(bench, _play) as running:
        ratio = slowdown(bench, running)
    name = f"Other pages while {TABLES} tables of {DEVICES} devices run"
    bench.at_most(name, ratio, 1.5, "times")
