"""Small ways to make decks in tests."""

from collections import Counter

from decks.contents import Contents
from decks.lists.reading import read_list
from decks.validation import validate
from games import registry
from games.altered.codes import FACTIONS
from games.cards import CardFacts
from games.catalogue import PrintingFacts
from rules.imports.storing import import_printings
from rules.library import get_game

HERO = "ALT_CORE_B_AX_01_C"
KELON = "ALT_CORE_B_AX_04_C"
MECHANIC, RARE_MECHANIC = "ALT_CORE_B_AX_07_C", "ALT_CORE_B_AX_07_R1"


def starter(slug="axiom", game="altered"):
    return Counter(next(deck.cards for deck in registry.ready_decks(game) if deck.slug == slug))


def as_list(cards):
    return "\n".join(f"{quantity} {code}" for code, quantity in cards.items())


def read(game, text):
    return read_list(game, text).require_whole().cards


def verdict(game, cards, format_slug="standard"):
    return validate(Contents(game, (+Counter(cards)).items()), format_slug)


def problems(game, cards, format_slug="standard"):
    return sorted(problem.code for problem in verdict(game, cards, format_slug).problems)


def made_up(number, rarity="C", faction="AX"):
    return f"ALT_DUSTER_B_{faction}_{number}_{rarity}"


def add_cards(cards, dated, status=""):
    printings = [
        PrintingFacts(card, set_name="Made up", precedence=10**9, status=status) for card in cards
    ]
    import_printings(get_game("altered").row, printings, dated)
    return get_game("altered")


def made_up_family(number, name, faction="AX", shifted_to="muna", kind="character"):
    versions = {"C": "common", "R1": "rare", "R2": "rare", "E": "exalted"}
    return [
        CardFacts(
            code=made_up(number, tag, faction),
            name=name,
            type=kind,
            faction=shifted_to if tag == "R2" else FACTIONS[faction],
            rarity=rarity,
            cost=number % 6 + 1,
            family=f"{faction}_{number}",
            set="DUSTER",
            origin="imported",
        )
        for tag, rarity in versions.items()
        if kind != "hero" or tag == "C"
    ]
