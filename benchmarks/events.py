"""An event of 128 players, through the API: pairing each round, and what a phone then asks for."""

import random
from statistics import median

from benchmarks.harness import Bench, Browser

_PLAYERS, _ROUNDS = 128, 7


def _event(organiser: Browser, player: Browser) -> str:
    event = organiser.api("POST", "events/", {"game": "altered", "name": "Open"})
    path, deck = f"events/{event['id']}/", {"deck": "altered-muna"}
    player.api("POST", "events/join/", {"key": event["key"], "name": "Player 1", **deck})
    for number in range(2, _PLAYERS + 1):
        organiser.api("POST", f"{path}players/", {"name": f"Player {number}", **deck})
    return path


def run(bench: Bench) -> None:
    organiser, player = (Browser(bench.site.port).as_guest() for _ in range(2))
    path, dice, pairings, reports = _event(organiser, player), random.Random(1), [], []
    event = organiser.api("GET", path)
    for number in range(1, _ROUNDS + 1):
        event = organiser.api("POST", f"{path}rounds/", {"version": event["version"]})
        pairings.append(organiser.seconds)
        for table in event["rounds"][-1]["tables"]:
            result = {"round": number, "table": table["number"]}
            winner = dice.choice([*table["players"] * 9, None])
            event = organiser.api("POST", f"{path}results/", result | {"winner": winner})
            reports.append(organiser.seconds)
    # The first also loads the matching library, and freezes every list.
    bench.at_most(f"Pairing {_PLAYERS} players, the slowest of {_ROUNDS}", max(pairings), 1, "s")
    bench.note("A result, answered with the whole event", f"{median(reports) * 1000:.0f} ms")
    phone = Browser(bench.site.port)  # the first connection has been idle
    phone.cookies = player.cookies
    pages = []
    for _ in range(30):
        phone.get(f"/{path}")
        pages.append(phone.seconds)
    bench.note("A player's page after the last round", f"{median(pages) * 1000:.0f} ms")
