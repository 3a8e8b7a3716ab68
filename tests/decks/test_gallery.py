import pytest

from decks import editing, gallery
from decks.models import Deck
from rules.library import all_games
from tests.decks.building import starter


@pytest.fixture
def published(altered, owner):
    deck = editing.create(altered, owner, starter(), name="Clockwork Légion 100%")
    deck.sharing, deck.tags = Deck.Sharing.PUBLIC, ["Budget"]
    deck.save()
    gallery.index(altered, deck)
    return deck


def found(**asked):
    return list(gallery.search(all_games(), asked))


def test_a_part_of_a_decks_name_or_tag_finds_it_once(published):
    for part in ("clock", "WORK", "legi clockw", "o", "budg", "100%"):
        assert found(q=part) == found(q=part, game="altered") == [published], part
    for part in ("clocks", "word", "clock tower", "c_ock"):
        assert found(q=part) == [], part


def test_a_part_of_a_cards_name_finds_its_decks_once(published):
    for part in ("kelon", "Kélon elem", "lemental", "elemental, kelon", "e"):
        assert found(card=part) == [published], part
    assert found(leader="sierra", card="kelon", q="clock") == [published]
    for part in ("teija", "kelon teija", "?"):
        assert found(card=part) == [], part
