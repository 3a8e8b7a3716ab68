"""The publisher's cards, from ../shared."""

import gzip
from collections import defaultdict
from functools import cache

from games import registry
from games.altered.codes import BOOSTER, parse_code

PLUGIN = registry.plugin("altered")


@cache
def printings(shared):
    """Where two differ, the later one is right."""
    found = [
        printing
        for folder in ("catalogue", "sets-2026")
        for path in sorted((shared / "data/altered" / folder).glob("*.json"))
        for printing in PLUGIN.reader.read(path.name, path.read_text(encoding="utf-8"))
    ]
    return sorted(found, key=lambda each: each.precedence)


@cache
def newest(shared):
    """One printing of each card, by its key."""
    return {PLUGIN.card_key(each.card.code): each for each in printings(shared)}


def finder(shared):
    """What `play_scenario` takes to find a scenario's imported cards."""

    def find(code):
        printing = newest(shared).get(PLUGIN.card_key(code))
        return printing and printing.card

    return find


@cache
def booster_cards(shared):
    """By key: each card that some booster holds, as it is now worded."""
    keys = {
        PLUGIN.card_key(each.card.code)
        for each in printings(shared)
        if parse_code(each.card.code).product == BOOSTER
    }
    return {key: newest(shared)[key].card for key in sorted(keys)}


@cache
def uniques_by_faction(shared):
    path = shared / "data/altered/uniques/uniques.json.gz"
    found = defaultdict(list)
    for each in PLUGIN.reader.read("uniques.json", gzip.decompress(path.read_bytes()).decode()):
        if not each.status:
            found[each.card.faction].append(each.card)
    return found
