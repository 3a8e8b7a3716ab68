"""A site offers a scenario that names imported cards only when it can play it rightly."""

from io import StringIO

import pytest
from django.core.management import call_command

WATCH, RULE = "/play/watch/altered/ruling-robin-minimum/", "/altered/rules/cost.changes/"


def import_cards(path):
    call_command("import_cards", "altered", path, stdout=StringIO(), stderr=StringIO())


def test_without_the_cards_it_is_not_offered(stranger):
    page = stranger.get(RULE).text
    assert "/play/watch/altered/ruling-robin-discount/" in page
    assert WATCH not in page
    assert stranger.get(WATCH).status_code == 404


@pytest.mark.slow
def test_it_is_offered_once_its_cards_are_imported_in_english(shared, stranger):
    import_cards(shared / "data/altered/catalogue-fr")
    assert WATCH not in stranger.get(RULE).text
    assert stranger.get(WATCH).status_code == 404
    import_cards(shared / "data/altered/catalogue/CORE_EN.json")
    assert WATCH in stranger.get(RULE).text
    assert "Play Ordis Trooper (2 mana)" in stranger.get(WATCH, {"step": 99}).text
    assert "Robin Hood" in stranger.get(f"{WATCH}card/", {"code": "ALT_CORE_B_OR_21_C"}).text
