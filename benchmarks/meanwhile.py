"""How much slower other pages get while players, in a process of their own, use the site."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.synchronize import Event
from statistics import median

from benchmarks.harness import Bench, Browser

PAGES = ("/altered/cards/?q=o:draw", "/decks/altered-axiom/", "/shards/rules/turn.order/")
SPELLS, SPELL_SECONDS = 8, 3


@contextmanager
def playing(bench: Bench, play: Callable[[int, Event, Event], None]) -> Iterator[Event]:
    """`play` takes the port, sets its first event once it is ready, and waits on its second."""
    context = get_context("spawn")
    ready, running = context.Event(), context.Event()
    players = context.Process(target=play, args=(bench.site.port, ready, running), daemon=True)
    players.start()
    try:
        if not ready.wait(240):
            raise RuntimeError("The players didn't start.")
        yield running
        if not players.is_alive():
            raise RuntimeError("The players stopped early.")
    finally:
        players.kill()


def slowdown(bench: Bench, running: Event) -> float:
    """Quiet and busy spells take turns, and the last is busy."""
    reader = Browser(bench.site.port)
    times: dict[bool, list[float]] = {False: [], True: []}
    for spell in range(SPELLS):
        busy, ends = spell % 2 == 1, time.monotonic() + SPELL_SECONDS
        running.set() if busy else running.clear()
        while time.monotonic() < ends:
            for path in PAGES:
                reader.get(path)
                times[busy].append(reader.seconds)
    return median(times[True]) / median(times[False])
