"""A site with 300,000 Uniques, against the same site with none."""

import gzip
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote

from benchmarks import matches, pages
from benchmarks.harness import Bench, Browser
from benchmarks.load import largest_process
from tests.serving import ROOT, Site

UNIQUES, CLOSE_ENOUGH = 300_000, 1.1
_PASSWORD = "a long phrase"
_TRIGGERS = ("{J}", "{H}", "{R}", "At Noon —", "At Dusk —", "When I leave the Expedition zone —")
_CONDITIONS = ("[]", "If you control two or more Permanents: ", "If I have 1 or more boosts: ")
_EFFECTS = (
    "Draw a card.",
    "[Resupply].",
    "I gain [[Anchored]].",
    "Target Character gains 1 boost.",
)
_NUMBERS = ("MAIN_COST", "RECALL_COST", "FOREST_POWER", "MOUNTAIN_POWER", "OCEAN_POWER")


@dataclass
class _Recorder(Bench):
    """Takes another benchmark's requests or figures, in place of judging them."""

    cases: dict[str, Callable[[int], float]] = field(default_factory=dict)
    floors: list[float] = field(default_factory=list)

    def in_floors(self, cases: Mapping[str, Callable[[int], float]]) -> dict[str, float]:
        self.cases |= cases
        raise _CasesTakenError

    def at_most(self, name: str, value: float, most: float, unit: str = "floors") -> None:
        self.floors += [value] * (unit == "floors")


class _CasesTakenError(Exception):
    pass


def run(bench: Bench, uniques: int = UNIQUES) -> None:
    """`bench.site` is the one with none."""
    catalogue = bench.catalogue
    none, rates = bench.site, bench.site.environment["CARDSITE_RATE_LIMITS"]
    many = Site(none.folder / "uniques", none.workers, CARDSITE_RATE_LIMITS=rates)
    many.command("import_cards", "altered", catalogue, check=True)
    _write(many.folder / "uniques.json.gz", _generated(catalogue, uniques))
    seconds, megabytes = _import(many, many.folder / "uniques.json.gz")
    bench.at_most(f"Importing {uniques:,} Uniques ({seconds:.0f} s)", megabytes, 250, "MB")

    def compare(name: str, without: float, with_them: float) -> None:
        bench.at_most(
            f"{name} ({without:,.1f} with none)", with_them / without, CLOSE_ENOUGH, "times"
        )

    with many:
        for name, floors in _pages(bench, none, many).items():
            compare(f"{name}, in floors", *floors)
        compare("One step of the board, in floors", _step(bench, none), _step(bench, many))
        compare("The largest worker, in MB", _largest_worker(none), _largest_worker(many))
        compare("A ban and the next search, in ms", *_in_turn(_ban(none), _ban(many), 41))
        for query in ("r:unique", "r:unique f:muna cost<=3 o:resupply", "r:unique o:nowhere"):
            bench.note(f"Searching for `{query}`", f"{_search(many, query):.0f} ms")
        compare("From a start to the first page, in ms", *_in_turn(_start(none), _start(many), 7))


def _generated(catalogue: Path, number: int) -> Iterator[dict[str, Any]]:
    """Serials count up through every Character's family, so the benchmark's decks hold some."""
    cards = (
        card for path in sorted(catalogue.glob("*.json")) for card in json.loads(path.read_bytes())
    )
    commons = [
        {key: card[key] for key in ("reference", "name", "cardType", "mainFaction")}
        for card in cards
        if card["cardType"]["reference"] == "CHARACTER"
        and card["reference"].endswith("_C")
        and card["reference"].split("_")[2] == "B"
    ]
    dice = random.Random(1)

    def ability() -> str:
        return f"{dice.choice(_TRIGGERS)} {dice.choice(_CONDITIONS)}{dice.choice(_EFFECTS)}"

    for made in range(number):
        serial, place = divmod(made, len(commons))
        elements = {key: str(dice.randint(1, 7)) for key in _NUMBERS}
        elements["MAIN_EFFECT"] = "  ".join(ability() for _ in range(dice.randint(2, 3)))
        code = f"{commons[place]['reference'].removesuffix('_C')}_U_{serial + 1}"
        yield commons[place] | {"reference": code, "elements": elements}


def _write(path: Path, cards: Iterator[dict[str, Any]]) -> None:
    with gzip.open(path, "wt", compresslevel=1) as file:
        for place, card in enumerate(cards):
            file.write(("," if place else "[") + json.dumps(card))
        file.write("]")


def _import(site: Site, path: Path) -> tuple[float, float]:
    """Its seconds, and the most memory that it held."""
    command = [sys.executable, "-m", "cardsite", "import_cards", "altered", str(path)]
    began = time.perf_counter()
    with subprocess.Popen(
        command, env=site.environment, cwd=ROOT, stdout=subprocess.DEVNULL
    ) as job:
        _, status, usage = os.wait4(job.pid, 0)
    if status:
        raise RuntimeError("The import failed.")
    in_a_megabyte = 1024**2 if sys.platform == "darwin" else 1024
    return time.perf_counter() - began, usage.ru_maxrss / in_a_megabyte


def _pages(bench: Bench, none: Site, many: Site) -> dict[str, tuple[float, float]]:
    """The two sites answer each request in turn, so that the machine's drift falls on both."""
    bench.floor.connection.close()  # it has lain idle; the next request opens another
    first, second = _Recorder(none, bench.floor), _Recorder(many, bench.floor)
    for recorder in (first, second):
        with suppress(_CasesTakenError):
            pages.run(recorder)
    cases = {}
    for name in first.cases:
        cases |= {name: first.cases[name], f"{name} with them": second.cases[name]}
    floors = bench.in_floors(cases)
    return {name: (floors[name], floors[f"{name} with them"]) for name in first.cases}


def _step(bench: Bench, site: Site) -> float:
    bench.floor.connection.close()
    recorder = _Recorder(site, bench.floor)
    matches.board(recorder)
    return recorder.floors[0]


def _largest_worker(site: Site) -> float:
    return largest_process(Bench(site, Browser(site.port)))


def _in_turn(first: Callable[[], None], second: Callable[[], None], rounds: int) -> list[float]:
    """The median milliseconds of each."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for job, taken in zip((first, second), times, strict=True):
            began = time.perf_counter()
            job()
            taken.append((time.perf_counter() - began) * 1000)
    return [median(taken) for taken in times]


def _ban(site: Site) -> Callable[[], None]:
    """Bans a family's Uniques in the admin and lifts the ban, by turns."""
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = _PASSWORD
    site.command("createsuperuser", "--noinput", "--username=judge", "--email=", check=True)
    judge, actions = Browser(site.port), cycle(("ban_uniques", "lift_bans"))
    judge.get("/admin/login/")
    judge.submit("/admin/login/", {"username": "judge", "password": _PASSWORD})
    listing = judge.get("/admin/rules/card/?q=ALT_CORE_B_AX_04_C").decode()
    [card] = re.findall(r'name="_selected_action" value="(\d+)"', listing)

    def ban() -> None:
        judge.submit("/admin/rules/card/", {"action": next(actions), "_selected_action": card})
        judge.get("/altered/cards/?q=kelon")

    return ban


def _search(site: Site, query: str) -> float:
    visitor = Browser(site.port)
    search = pages.timed(visitor, lambda _: visitor.get(f"/altered/cards/?q={quote(query)}"))
    return median(map(search, range(5))) * 1000


def _start(site: Site) -> Callable[[], None]:
    def start() -> None:
        site.stop()
        site.start()
        Browser(site.port).get("/altered/cards/")

    return start
