"""A match ten times as long costs no more to read. Run as a module, it stores the two matches."""

import subprocess
import sys
from collections.abc import Callable

import django

from benchmarks.harness import Bench, Browser
from tests.serving import ROOT

SHORT, LONG = 1200, 12_000
CASES = {
    "The log's last page": "{path}log/?page={pages}",
    "Seeking the next turn": "{path}?step={middle}&go=turn",
    "Seeking the end": "{path}?step=0&go=choice",
}


def run(bench: Bench) -> None:
    command = [sys.executable, "-m", "benchmarks.long_matches"]
    paths = subprocess.check_output(command, env=bench.site.environment, cwd=ROOT, text=True)
    reader = Browser(bench.site.port)

    def case(address: str, path: str, steps: int) -> Callable[[int], float]:
        def request(_: int) -> float:
            reader.get(address.format(path=path, pages=steps // 200, middle=steps // 2))
            return reader.seconds

        return request

    floors = bench.in_floors(
        {
            f"{name} {steps}": case(address, path, steps)
            for name, address in CASES.items()
            for path, steps in zip(paths.split(), (SHORT, LONG), strict=True)
        }
    )
    for name in CASES:
        short, long = floors[f"{name} {SHORT}"], floors[f"{name} {LONG}"]
        title = f"{name} at {LONG:,} steps, against {SHORT:,} ({short:.1f} floors)"
        bench.at_most(title, long / short, 1.3, "times")


def _store_matches() -> None:
    from cardsite.accounts.models import User
    from games.shards.engine import outcome
    from tests.play.matches import long_match

    outcome.ROUND_LIMIT = LONG  # in this process alone, so that the game lasts
    owner, _ = User.objects.get_or_create(username="long-matches")
    for steps in (SHORT, LONG):
        print(long_match(owner, steps, shared=True).get_absolute_url())


if __name__ == "__main__":
    django.setup()
    _store_matches()
