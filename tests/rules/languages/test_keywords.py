"""Keywords in five languages, and the raw codes that catalogues leave in their place."""

import json
import re

import pytest
from django.utils.html import strip_tags

from games.altered.keyword_codes import spelt_out
from rules import faces
from rules.cards.views import caveats_of, shown_rulings
from rules.imports.cards import CARD_FILES, import_cards
from rules.imports.files import files_at
from rules.languages import LANGUAGES, languages_of, reading_in, wording_of
from rules.library import get_game
from tests.rules.imports.helpers import bring, printing
from tests.rules.in_french import FRENCH, HERON, in_french

RAW_CODE = re.compile(r"\b[A-Z]+_[A-Z0-9_]+\b|\b[A-Z]{4,}\b|\bB[Bb]\b|[\[\]$]")


@pytest.mark.parametrize(
    ("printed", "term"),
    [
        ("Fugace", "Fleeting"),
        ("Coriaces\xa02", "Tough"),
        ("2/2/2 Scarabot", "Brassbug"),
        ("Blechkäfer 2/2/2", "Brassbug"),
        ("reabastezca", "Resupply"),
        ("Dopo di te", "After You"),
        ("s’Élève", "Ascend"),
    ],
)
def test_a_keyword_opens_its_glossary_entry_in_any_language(altered, printed, term):
    assert f'data-term="{term}"' in faces.inline_text(altered, f"[{printed}]")


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("[MANA_MOTH], 1 boost[BB], $[RESUPPLY]", "en", "[Mana Moth 2/2/2], 1 boost, [Resupply]"),
        ("[MANA_MOTH] [TOUGH_CHA_P_2]", "fr", "[2/2/2 Phalène de Mana] [Coriaces 2]"),
        ("[[GIGANTIC]] [NEW_WORD_FS] [P_S]", "de", "[[Gigantisch]] [New Word] [P_S]"),
        ("[Tough 1] [[Fleeting]] [Fugace]", "fr", "[Coriace 1] [[Fugace]] [Fugace]"),
    ],
)
def test_a_code_becomes_the_word_of_its_texts_language(text, language, words):
    assert spelt_out(text, language) == words


def test_a_stored_code_reaches_no_page(stranger):
    english, french = printing(HERON, text="[MANA_MOTH]"), in_french(HERON, "Héron", "[MANA_MOTH]")
    bring("altered", {"en.json": [english], "fr.json": [french]})
    for headers, words in (({}, "Mana Moth 2/2/2"), (FRENCH, "2/2/2 Phalène de Mana")):
        page = stranger.get(f"/altered/cards/{HERON}/", **headers).text
        assert (words in page, "MANA_MOTH" in page) == (True, False)


def test_every_known_code_is_spelt_as_each_language_prints_it(shared):
    keywords = json.loads((shared / "data/altered/languages/keywords.json").read_text())
    for code, words in keywords.items():
        for language, word in words.items():
            # The source puts this one token's numbers last in French.
            word = "1/1/1 Dotouffu" if word == "Dotouffu 1/1/1" else word
            assert spelt_out(f"[{code}]", language) == f"[{word}]"


@pytest.mark.slow
def test_the_real_catalogue_shows_no_code_and_links_each_keyword_in_five_languages(altered, shared):
    data = shared / "data/altered"
    paths = [data / name for name in ("catalogue", "sets-2026", "catalogue-fr")]
    paths += (data / "languages").glob("CORE_*.json")
    import_cards(altered, [file for path in paths for file in files_at(path, CARD_FILES)])
    game, raw, unlinked = get_game("altered"), set(), set()
    assert languages_of(game) == tuple(LANGUAGES)
    for language in LANGUAGES:
        with reading_in(language):
            cards = [
                c for c in game.catalogue.cards if wording_of(game, c).name_language == language
            ]
            assert len(cards) > 500
            for card in cards:
                sentences = [part for each in shown_rulings(game, card) for part in each[:2]]
                sentences += caveats_of(game, card)
                face = faces.face(game, card)
                drawn = [face, *(faces.inline_text(game, each) for each in sentences)]
                raw.update(RAW_CODE.findall(strip_tags(" ".join(drawn))))
                unlinked.update(re.findall(r"<b>([^<\d][^<]*|\d/[^<]*)</b>", face))
    assert raw == {"BLISS"}  # part of some names
    assert unlinked == set()
