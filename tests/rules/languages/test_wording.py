"""What a card says to a French reader."""

import re

import pytest
from msgspec.structs import replace

from games.catalogue import Ruling
from rules import faces
from rules.cards.views import shown_rulings
from rules.languages import found_as, name_html, reading_in, translated, with_names, wording_of
from rules.languages.rulings import in_language
from rules.library import get_game
from rules.models import Card
from rules.one_offs.finding import find_card, find_cards
from rules.one_offs.storing import store_cards
from tests.rules.imports.helpers import bring, find, printing
from tests.rules.in_french import BEE, FOX, FRENCH, HERON, RARE_HERON, bring_french, in_french
from tests.rules.one_offs.cast import KELON, code, real


@pytest.fixture
def game(db):
    bring_french()
    with reading_in("fr"):
        yield get_game("altered")


def names_on(page):
    return re.findall(r'<a href="/altered/cards/ALT_\w+/"[^>]*>([^<]+)', page.text)


def test_each_part_that_has_no_translation_stays_english_and_the_rest_is_marked(game):
    whole, named, english = (faces.face(game, find(each)) for each in (HERON, RARE_HERON, FOX))
    assert 'lang="fr">Héron de Laiton' in whole
    assert 'lang="fr">Personnage' in whole
    assert re.search('class="card-text" lang="fr">.*data-term="Resupply".*Ravitaillez', whole, re.S)
    assert 'lang="fr">Héron de Laiton' in named
    assert re.search('class="card-text">.*Sabotage', named, re.S)
    assert "lang=" not in english
    assert name_html(game, find(BEE)) == '<span lang="fr">Abeille de Cuivre</span>'
    with reading_in("en"):
        assert "Brass Heron" in faces.face(game, find(HERON))


def test_the_browser_sorts_by_the_name_shown_and_says_by_which_name_it_found_a_card(game, stranger):
    path = "/altered/cards/?q=code:AX_9+r:common"
    assert names_on(stranger.get(path)) == ["Brass Heron", "Copper Bee", "Dune Fox"]
    assert names_on(stranger.get(path, **FRENCH)) == [
        "Abeille de Cuivre",
        "Dune Fox",
        "Héron de Laiton",
    ]
    assert '<span lang="fr">Abeille de Cuivre' in stranger.get("/altered/cards/?q=abeille").text
    assert "Found as" not in stranger.get("/altered/cards/?q=abeille", **FRENCH).text
    assert "Found as" not in stranger.get("/altered/cards/?q=copper+-abeille+or+bee").text
    assert found_as(game, find(BEE), ["Copper"]) == ("Copper Bee", "en")
    assert found_as(game, find(HERON), ["heron"]) is None


def test_a_keyword_in_french_finds_cards_that_have_it_only_in_english(game, stranger):
    store_cards(game, [real(1, text="{J} [Sabotage].")])
    assert names_on(stranger.get("/altered/cards/?q=heron+o:sabotez")) == ["Brass Heron"]
    assert names_on(stranger.get("/altered/cards/?q=r:unique+o:sabotez")) == ["Kelon Elemental"]


def test_a_type_can_be_sought_as_it_is_shown(game, stranger):
    assert names_on(stranger.get("/altered/cards/?q=t:personnage+abeille")) == ["Copper Bee"]


def test_a_translation_of_other_english_is_never_shown(game):
    before_an_erratum = replace(find(HERON), text="{J} Draw a card.")
    assert translated(game, before_an_erratum) == replace(before_an_erratum, name="Héron de Laiton")
    table = f"code,name,type,text\n{BEE},Copper Bee,Character,Sting.\n{HERON},Stork,Character,"
    bring("altered", {"mine.csv": table})
    shown = [translated(get_game("altered"), find(each)) for each in (BEE, HERON)]
    assert [(card.name, card.text) for card in shown] == [
        ("Abeille de Cuivre", "Sting."),
        ("Stork", "{J} [Resupply]."),
    ]


def test_cards_that_an_earlier_release_imported_have_all_but_their_types(game):
    for row in Card.objects.filter(wordings__has_key="fr"):
        row.wordings["fr"] = {k: row.wordings["fr"][k] for k in ("name", "text", "footer", "rank")}
        row.save()
    said = wording_of(get_game("altered"), find(BEE))
    assert (said.name, said.text_language) == ("Abeille de Cuivre", "fr")
    assert (said.type_name, said.kind_language) == ("Character", "en")
    bring_french()
    assert wording_of(get_game("altered"), find(BEE)).type_name == "Personnage"


def test_sentences_name_whole_cards_as_they_are_shown(game):
    sentence = "Copper Bee and Dune Fox chase Copper Bees."
    assert with_names(game, sentence, map(find, (BEE, FOX))) == (
        "Abeille de Cuivre and Dune Fox chase Copper Bees."
    )


def test_uniques_have_their_familys_name_and_their_own_text_for_one_query(
    db, django_assert_num_queries
):
    bring("altered", {"fr.json": [in_french(KELON, "Élémentaire", "Rien.")]})
    game = get_game("altered")
    store_cards(game, [real(1), real(2), real(1, "fr", name="Élémentaire", text="{J} Un.")])
    with reading_in("fr"):
        wording_of(game, find(KELON))
        cards = find_cards(game, map(code, (1, 2, 3))).values()
        with django_assert_num_queries(1):
            shown = [translated(game, card) for card in cards]
        assert {card.name for card in shown} == {"Élémentaire"}
        assert [card.text for card in shown] == ["{J} Un.", "{J} [Resupply].", ""]
        assert "Resupply" in faces.face(game, find_card(game, code(2)))
    store_cards(game, [real(2, "fr", text="Deux.", rulings=(Ruling("Quoi ?", "Ça."),))])
    with reading_in("fr"):
        assert "Deux." in faces.face(game, card := find_card(game, code(2)))
        assert shown_rulings(game, card) == [("Quoi ?", "Ça.", "fr")]


def test_rulings_are_french_where_the_catalogue_translates_them(stranger):
    def rulings(*pairs):
        return [{"question": question, "answer": answer} for question, answer in pairs]

    english = printing(HERON, cardRulings=rulings(("Twice?", "No."), ("Why?", "[FLEETING].")))
    french = in_french(
        HERON, "Héron", "", cardRulings=rulings(("Deux fois ?", "Non."), ("Why?", "[FLEETING]."))
    )
    bring("altered", {"fr.json": [french]})
    bring("altered", {"en.json": [english]})
    with reading_in("fr"):
        assert shown_rulings(get_game("altered"), find(HERON)) == [
            ("Deux fois ?", "Non.", "fr"),
            ("Why?", "[Fleeting].", "en"),
        ]
    assert "Deux fois" not in stranger.get(f"/altered/cards/{HERON}/").text
    assert "Deux fois" in stranger.get(f"/altered/cards/{HERON}/", **FRENCH).text


def test_no_ruling_is_lost_to_a_language_that_has_fewer(altered):
    english = [Ruling("One?", "Yes."), Ruling("Two?", "No.")]
    shown = in_language(altered, english, {"Un ?": "Oui."}, "fr")
    assert [each.question for each in shown] == ["Un ?", "One?", "Two?"]


def test_a_picture_is_in_the_readers_language_or_leaves_the_text_clear(game, monkeypatch):
    monkeypatch.setenv("CARDSITE_ALTERED_ART_URL", "http://127.0.0.1:9")
    bring("altered", {"CORE_DE.json": [printing(HERON, "Messingreiher", "Zieh.")]})
    game, drawn = get_game("altered"), {}
    for language in ("en", "fr", "de"):
        with reading_in(language):
            face = faces.face(game, find(HERON))
        drawn[language] = re.search(r'"card (\w+)".*:9/cards/(\w+)/', face, re.S).groups()
    assert drawn == {
        "en": ("pictured", "en"),
        "fr": ("pictured", "fr"),
        "de": ("illustrated", "en"),
    }
