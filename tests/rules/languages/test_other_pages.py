"""A deck's pages follow their reader, and its exports don't."""

from decks.contents import Contents
from decks.lists.writing import EXPORTS
from decks.models import Deck
from rules.languages import reading_in
from rules.library import get_game
from tests.rules.in_french import BEE, FRENCH, HERON, bring_french


def test_readers_of_one_deck_each_get_their_language_and_its_exports_stay_english(as_owner):
    bring_french()
    body = {"game": "altered", "name": "Mine", "decklist": f"4 {HERON}\n1 Abeille de Cuivre"}
    deck = Deck.objects.get(pk=as_owner.api("POST", "decks/", body, **FRENCH).json()["id"])
    for tail in ("", "build/", "print/cards/", "print/list/"):
        for headers in (FRENCH, {}, FRENCH):
            page = as_owner.get(f"/decks/{deck.pk}/{tail}", **headers).text
            shown = "Abeille de Cuivre" in page, "Copper Bee" in page
            assert shown == (bool(headers), not headers), tail

    def exports():
        return [
            each.write(deck, Contents(get_game("altered"), deck.cards)) for each in EXPORTS.values()
        ]

    english = exports()
    with reading_in("fr"):
        assert exports() == english
    assert BEE in english[0]
