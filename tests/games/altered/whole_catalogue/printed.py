"""The publisher's cards, from ../shared."""

from functools import cache

from games import registry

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
