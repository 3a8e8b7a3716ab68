from datetime import date

import pytest

from decks import editing
from rules.imports.cards import CARD_FILES, import_cards
from rules.imports.files import files_at
from rules.library import get_game
from tests.decks.building import add_cards, made_up_family, starter

AWKWARD_NAMES = (
    "Kelon",
    "Three Kelon Sisters",
    "Agent 47",
    "7 Samurai",
    "Xylo-Éclair",
    "Ō'Hara's Box",
)


@pytest.fixture
def wide(db):
    """Altered with made-up families: Axiom's numbers 40 to 79 and 90 to 95, and two Heroes."""
    names = {n: f"Widget {chr(65 + n % 26)}{chr(97 + n // 26)}" for n in range(40, 80)}
    names |= dict(enumerate(AWKWARD_NAMES, 90))
    cards = [card for number, name in names.items() for card in made_up_family(number, name)]
    cards += made_up_family(80, "Isaree & Pebble", kind="hero")
    cards += made_up_family(81, "Nova & Nobody", kind="hero")
    cards += made_up_family(82, "Moss Piper", faction="MU", shifted_to="axiom")
    return add_cards(cards, date(2025, 11, 1))


@pytest.fixture
def real(db, shared):
    """Altered with the real catalogue, in English and French."""
    folders = (shared / "data/altered/catalogue", shared / "data/altered/catalogue-fr")
    import_cards(get_game("altered"), (f for path in folders for f in files_at(path, CARD_FILES)))
    return get_game("altered")


@pytest.fixture
def deck(altered, owner):
    return editing.create(altered, owner, starter(), name="Mine")
