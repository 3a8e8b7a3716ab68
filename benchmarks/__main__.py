"""Prints Markdown tables, and exits with 1 if a target is missed. See docs/performance.md."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    abuse,
    bans,
    events,
    expert,
    friends,
    load,
    long_matches,
    matches,
    pages,
    tables,
    uniques,
)
from benchmarks.harness import Bench, Browser, Floor
from benchmarks.inside import inside
from tests.serving import ROOT, Site

# The limits stay on, so that their cost is measured, but one address must not reach them.
RATES = ",".join(f"{name}=1000000/60" for name in ("guest", "costly", "match", "table"))


def large(bench: Bench) -> None:
    inside(bench.site, "more_cards")
    inside(bench.site, "community")
    bench.site.stop()
    bench.site.start()
    bench.slack = 1.5
    for part in (pages.run, matches.board, tables.run):
        part(bench)
    bench.slack = 1
    load.crowd(bench)
    load.start(bench)


def many_rules(bench: Bench) -> None:
    def search() -> float:
        return bench.in_floors({"search": pages.search_case(bench)})["search"]

    before = search()
    inside(bench.site, "more_rules")
    after = search()
    bench.at_most(f"Search with 100 times the rules ({before:.1f} floors before)", after, 10)


PARTS = {
    "pages": ("The full catalogue", (pages.run, tables.run)),
    "play": ("Matches", (matches.board, matches.engines, matches.playouts)),
    "friends": ("Matches between friends", (friends.run,)),
    "expert": ("The expert", (expert.run,)),
    "events": ("An event of 128 players", (events.run,)),
    "rules": ("A hundred times the rules", (many_rules,)),
    "load": ("A crowd", (load.crowd, load.start)),
    "odd": ("Odd and oversized requests", (abuse.run, long_matches.run)),
    "bans": ("One ban, with ten times the catalogue", (bans.run,)),
    "uniques": ("300,000 Uniques, against none", (uniques.run,)),
    "large": ("100,000 decks, 10,000 campaigns and ten times the catalogue", (large,)),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}; by default all")
    parser.add_argument(
        "--catalogue", type=Path, default=ROOT.parent / "shared/data/altered/catalogue"
    )
    asked = parser.parse_args()
    if not set(asked.parts) <= PARTS.keys():
        parser.error(f"the parts are: {', '.join(PARTS)}")
    if not asked.catalogue.exists():
        parser.error(f"{asked.catalogue} is missing. Give Altered's catalogue with --catalogue.")
    missed = []
    for title, steps in (PARTS[part] for part in asked.parts or PARTS):
        print(f"\n| {title} | Measured | Target |\n|---|---|---|", flush=True)
        with TemporaryDirectory(prefix="cardsite-bench-") as folder:
            site = Site(folder, CARDSITE_RATE_LIMITS=RATES)
            site.command("import_cards", "altered", asked.catalogue.resolve(), check=True)
            with site, Floor(folder, DATABASE_URL=site.environment["DATABASE_URL"]) as floor:
                bench = Bench(site, Browser(floor.port), catalogue=asked.catalogue.resolve())
                for step in steps:
                    bench.floor = Browser(floor.port)  # an idle connection may have been closed
                    step(bench)
                missed += bench.missed
    print(f"\nMissed: {'; '.join(missed)}" if missed else "\nEvery target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
