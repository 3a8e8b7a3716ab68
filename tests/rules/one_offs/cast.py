"""Kelon Elemental's Uniques: serials 1 to 100 are Axiom's, and 101 to 200 Muna's."""

from games.cards import CardFacts
from games.catalogue import PrintingFacts
from rules.library import get_game
from rules.one_offs.entering import enter
from rules.one_offs.ranges import store_ranges

KELON = "ALT_CORE_B_AX_04_C"
STATS = {"reserve": 2, "forest": 1, "mountain": 4, "water": 0}


def code(serial):
    return f"ALT_CORE_B_AX_04_U_{serial}"


def real(serial, language="en", status="", rulings=(), **facts):
    usual = {"name": "Kelon Elemental", "type": "character", "faction": "axiom", "cost": 5}
    usual |= {"stats": STATS, "set": "CORE", "family": "AX_04", "text": "{J} [Resupply]."}
    card = CardFacts(code(serial), rarity="unique", origin="imported", **usual | facts)
    return PrintingFacts(card, language, status=status, rulings=rulings)


def with_ranges(game):
    store_ranges(game, "CORE", {"AX_04": {"axiom": [(1, 100)], "muna": [(101, 200)]}})
    return get_game(game.slug)


def entered(game, user, serial, **fields):
    usual = {"cost": 2, "stats": STATS, "faction": "axiom"}
    return enter(game, user.pk, code(serial), **usual | fields)
