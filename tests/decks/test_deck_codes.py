import base64
from collections import Counter

import pytest

from decks.contents import Contents
from decks.lists.reading import read_list
from decks.lists.writing import EXPORTS, exports_for
from decks.models import Deck
from games.altered.deck_code import DeckCode
from games.deck_code import DeckCodeError
from rules.library import get_game
from tests.decks.building import HERO, KELON, add_cards, made_up_family, read, starter

OF_2026 = {"ALT_EOLE_B_AX_111_U_2105": 1, "ALT_FUGUE_A_YZ_136_E": 70, "ALT_CORE_B_OR_32_C": 2}
SERIALISED = {"ALT_DUSTERCB_P_LY_65_C_015": 1, "ALT_DUSTERCB_P_LY_65_C_XXX": 1}


def written(game, cards, form="code"):
    deck = Deck(cards=list(cards.items()))
    return exports_for(game)[form].write(deck, Contents(game, deck.cards))


def packed(fields):
    bits = fields.replace(" ", "")
    bits += "0" * (-len(bits) % 8)
    return base64.urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()


def layout_of(code):
    return DeckCode().readings(code, lambda card: False)[0].layout


def test_a_deck_is_written_in_taums_layout_if_that_holds_it_and_else_in_reunions(altered):
    assert layout_of(written(altered, starter())) == "Taum's"
    for cards in (starter() + Counter(OF_2026), starter() + Counter(SERIALISED)):
        code = written(altered, cards)
        assert (layout_of(code), read(altered, code)) == ("Re:Union's", cards)


def test_reunions_layout_is_offered_by_name_for_altered_alone(altered):
    code = written(altered, starter(), "reunion")
    assert (layout_of(code), read(altered, code)) == ("Re:Union's", starter())
    assert exports_for(get_game("shards")) == EXPORTS


def test_the_compact_layout_tells_a_kickstarter_unique_by_its_last_bit(altered):
    def unique(word):
        return read(altered, packed(f"0010 00000001 1000 001 000001 00000011 11 {word:016b}"))

    assert unique(14) == {"ALT_CORE_B_AX_04_U_7": 1}
    assert unique(15) == {"ALT_COREKS_B_AX_04_U_7": 1}


def test_the_compact_layout_gets_exalted_from_the_catalogue(altered):
    game = add_cards(made_up_family(98, "Hexarch")[-1:], None)
    code = packed(f"0010 00000001 0000 001 000010 11 00000011 00 10 {97:08b} 00")
    assert read(game, code) == {KELON: 3, "ALT_DUSTER_B_AX_98_E": 2}


def test_the_value_of_the_padding_is_ignored(altered):
    fields = "0001 00000001 00000010 000011 01 1 001 00001 00 11 1 001 00100 00 10 1 001 00111 00"
    assert read(altered, packed(fields + "1111111")) == read(altered, packed(fields))
    assert read(altered, packed(fields)) == {HERO: 1, KELON: 3, "ALT_CORE_B_AX_07_C": 2}


def test_a_code_that_two_layouts_read_differently_says_so(altered):
    code = packed("0001 00000001 00000010 000001 00110100 1 100 011001 01 0")
    reading = read_list(altered, code)
    assert reading.cards == {"ALT_CORE_B_MU_25_R1": 55}
    [warning] = reading.warnings
    assert "two ways. Took Re:Union's layout" in warning.message

    game = add_cards(made_up_family(90, "Widget"), None)
    assert game.catalogue.find("ALT_CORE_B_MU_12_R2").origin == "unlisted"
    assert read_list(game, code).warnings == [], "the catalogue settles it"


@pytest.mark.parametrize("form", ["code", "reunion"])
def test_a_code_that_is_cut_short_or_runs_on_is_never_read_as_another_deck(altered, form):
    code = written(altered, starter(), form)
    for damaged in [*(code[:end] for end in range(len(code))), code + "QUJD"]:
        with pytest.raises(DeckCodeError):
            DeckCode().decode(damaged)
