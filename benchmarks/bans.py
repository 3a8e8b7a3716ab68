"""What one ban costs a worker, against reloading the game, with ten times the catalogue."""

import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

import django

from benchmarks.harness import Bench
from benchmarks.inside import inside
from tests.serving import ROOT

_ROUNDS = 5
_PAGES = (
    "/altered/cards/?q=cost>2",
    "/altered/cards/?q=is:banned",
    "/altered/cards/ALT_CORE_B_AX_04_C/",
    "/search/?q=kelon+boost&game=altered",
)


def run(bench: Bench) -> None:
    inside(bench.site, "more_cards")
    command = [sys.executable, "-m", "benchmarks.bans"]
    printed = subprocess.check_output(command, env=bench.site.environment, cwd=ROOT)
    usual, after_ban, after_reload = map(float, printed.split())
    name = f"A ban adds {after_ban - usual:.2f} s of CPU to the next five pages"
    bench.at_most(name, (after_ban - usual) / (after_reload - usual), 0.15, "of a reload")


def _measure() -> None:
    """Prints the CPU seconds of one visit: as usual, after a ban, and after any other change."""
    from django.test import Client

    from decks.models import Deck
    from rules.bans import set_bans
    from rules.models import Card, Game

    client = Client(HTTP_HOST="localhost")
    starter = Deck.objects.ready().filter(game="altered").first()
    assert starter
    deck = {"game": "altered", "name": "Mine"}
    deck["decklist"] = "\n".join(f"{quantity} {code}" for code, quantity in starter.cards)
    client.post("/decks/new/", {"leader": ""})
    made = client.post("/api/v1/decks/", deck, "application/json").json()
    cards = iter(Card.objects.filter(game="altered", banned=False).values_list("pk", flat=True))

    def visit(change: Callable[[], object]) -> float:
        change()
        began = time.process_time()
        for page in (*_PAGES, f"/decks/{made['id']}/build/"):
            assert client.get(page).status_code == 200, page
        return time.process_time() - began

    def ban() -> None:
        set_bans(Card.objects.filter(pk=next(cards)), banned=True)

    visit(str)
    for change in (str, ban, lambda: Game.touch("altered")):
        print(median(visit(change) for _ in range(_ROUNDS)))


if __name__ == "__main__":
    django.setup()
    _measure()
