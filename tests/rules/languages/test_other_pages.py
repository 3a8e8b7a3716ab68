"""A deck's pages follow their reader, and its exports don't."""

from decks.contents import Contents
from decks.lists.writing import EXPORTS
from decks.models import Deck
from rules.languages import reading_in
from rules.library import get_game
from tests.rules.imports.helpers import bring
from tests.rules.in_french import FRENCH, in_french
from tests.rules.one_offs.cast import KELON


def test_readers_of_one_deck_each_get_their_language_and_its_exports_stay_english(as_owner):
    bring("altered", {"fr.json": [in_french(KELON, "Élémentaire de Kélon", "Rien.")]})
    body = {"game": "altered", "name": "Mine", "decklist": "4 Élémentaire de Kélon (C)"}
    deck = Deck.objects.get(pk=as_owner.api("POST", "decks/", body, **FRENCH).json()["id"])
    for tail in ("", "build/", "print/cards/", "print/list/"):
        for headers in (FRENCH, {}, FRENCH):
            page = as_owner.get(f"/decks/{deck.pk}/{tail}", **headers).text
            shown = "Élémentaire de Kélon" in page, "Kelon Elemental" in page
            assert shown == (bool(headers), not headers), tail

    def exports():
        return [
            each.write(deck, Contents(get_game("altered"), deck.cards)) for each in EXPORTS.values()
        ]

    english = exports()
    with reading_in("fr"):
        assert exports() == english
    assert KELON in english[0]
