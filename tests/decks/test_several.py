"""Several decks in one paste."""

import pytest

from decks.contents import Contents
from decks.lists.reading import read_list
from decks.lists.several import split_decks
from decks.lists.writing import EXPORTS
from decks.models import Deck
from rules.library import get_game

PAIRS = {
    "altered": ("altered-muna", "altered-lyra"),
    "shifters": ("shifters-fortune-hunters", "shifters-second-chances"),
}


def exported(game, kind):
    decks = [Deck.objects.get(pk=each) for each in PAIRS[game.slug]]
    texts = [EXPORTS[kind].write(deck, Contents(game, deck.cards)) for deck in decks]
    return texts, [deck.quantities for deck in decks]


def read(game, text):
    pieces = split_decks(game, text, ["standard"])
    return [read_list(game, piece.in_place).require_whole().cards for piece in pieces]


def bare(text):
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@pytest.mark.parametrize("slug", PAIRS)
@pytest.mark.parametrize("kind", ["text", "names", "code", "csv", "json"])
def test_exports_one_after_another_are_each_a_deck(db, slug, kind):
    texts, decks = exported(get_game(slug), kind)
    assert read(get_game(slug), "\n".join(texts)) == decks


@pytest.mark.parametrize("slug", PAIRS)
@pytest.mark.parametrize("between", ["\n\n", "\r\n---\r\n", "\n\nMy other deck\n"])
def test_bare_lists_are_told_apart(db, slug, between):
    texts, decks = exported(get_game(slug), "text")
    assert read(get_game(slug), between.join("\n".join(bare(text)) for text in texts)) == decks


@pytest.mark.parametrize("order", [1, -1])
def test_a_hero_marks_the_start_or_the_end_of_a_list_with_paragraphs(altered, order):
    texts, decks = exported(altered, "names")
    lists = ["\n\n".join(bare(text)[::order]) for text in texts]
    assert read(altered, "\n\n".join(lists)) == decks


def test_a_list_in_order_of_codes_may_have_its_hero_anywhere(altered):
    texts, decks = exported(altered, "text")
    first, second = ([ln for ln in bare(text) if "_01_C" not in ln] for text in texts)
    first.insert(0, "1 ALT_CORE_B_MU_01_C")
    second.insert(5, "1 ALT_CORE_B_LY_01_C")
    assert read(altered, "\n".join([*first, "", *second])) == decks


def test_a_short_last_paragraph_stays_with_a_deck_that_is_legal_without_it(db):
    game = get_game("shifters")
    [text, _], [deck, _] = exported(game, "text")
    extra = next(card.code for card in game.catalogue.cards if card.code not in deck)
    assert read(game, f"{text}\n1 {extra}") == [deck | {extra: 1}]


def test_codes_and_links_take_the_names_beside_them(altered):
    [muna, lyra], _ = exported(altered, "code")
    muna, lyra = muna.strip(), lyra.strip()
    text = (
        f"1. Trees: {muna}\n\nDice\n{lyra}\n{muna}, {lyra}\nsee https://x.org/decks/altered-muna/"
    )
    pieces = split_decks(altered, text, ["standard"])
    assert [piece.name for piece in pieces[:4]] == ["Trees", "Dice", "", ""]
    assert [piece.text for piece in pieces[:4]] == [muna, lyra, muna, lyra]
    assert [piece.is_link for piece in pieces] == [False] * 4 + [True]
