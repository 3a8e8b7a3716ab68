"""Which language a reader gets."""

import pytest
from msgspec.structs import replace

from games.catalogue import PrintingFacts
from rules.imports.storing import import_printings
from rules.languages import language_of, languages_of, reading_in
from rules.languages.middleware import COOKIE
from rules.library import get_game
from tests.rules.in_french import FRENCH, HERON, bring_french

PAGE, CHOOSE = f"/altered/cards/{HERON}/", "/altered/cards/language/"
API = f"games/altered/cards/{HERON}/"


def is_french(answer):
    return "<title>Héron de Laiton" in answer.text


def test_the_browsers_first_language_that_the_catalogue_has_is_the_default(stranger):
    bring_french()
    french = ["fr", "FR-ca", "de,fr;q=0.8,en;q=0.5", "en;q=0.2, fr", "nl,fr;q=0.5"]
    english = ["", "*", "en-GB,fr;q=0.9", "de", "fr;q=0", "fr;q=oui", ",;" * 900]
    for header in french + english:
        answer = stranger.get(PAGE, HTTP_ACCEPT_LANGUAGE=header)
        assert is_french(answer) == (header in french), header
    assert {"Accept-Language", "Cookie", "HX-Request"} <= set(answer["Vary"].split(", "))


def test_a_choice_outranks_the_browser_and_needs_no_account(stranger, django_user_model):
    bring_french()
    users = django_user_model.objects.count()
    chosen = stranger.post(CHOOSE, {"language": "fr", "next": f"{PAGE}?a=b&lang=en"})
    assert chosen.url == f"{PAGE}?a=b"
    assert is_french(stranger.get(PAGE))
    assert not is_french(stranger.get(f"{PAGE}?lang=en"))
    stranger.post(CHOOSE, {"language": "en"})
    assert not is_french(stranger.get(PAGE, **FRENCH))
    assert django_user_model.objects.count() == users
    stranger.cookies[COOKIE] = "nonsense"
    assert is_french(stranger.get(PAGE, **FRENCH))


@pytest.mark.parametrize("back", ["", "https://example.invalid/", "//example.invalid", "decks"])
def test_choosing_leads_back_only_to_a_page_of_this_site(stranger, back):
    assert stranger.post(CHOOSE, {"language": "fr", "next": back}).url == "/altered/cards/"


def test_choosing_keeps_a_search_that_was_typed_since_the_page_was_drawn(stranger):
    form = {"language": "fr", "next": "/altered/cards/"}
    for referrer, back in [
        ("http://testserver/altered/cards/?q=bee", "/altered/cards/?q=bee"),
        ("http://testserver.invalid/elsewhere/", "/altered/cards/"),
    ]:
        assert stranger.post(CHOOSE, form, HTTP_REFERER=referrer).url == back


def test_an_unknown_language_is_refused_by_name(stranger):
    page = stranger.post(CHOOSE, {"language": "tlh"})
    assert (page.status_code, COOKIE in page.cookies) == (400, False)
    for path in ("games/altered/cards/", "games/altered/cards/ALT_CORE_B_AX_04_C/"):
        answer = stranger.api("GET", path, {"lang": "tlh"})
        assert answer.status_code == 400
        assert answer.json()["detail"] == "“tlh” is not a card language. Use en, fr, de, es or it."


def test_only_imported_languages_are_offered(stranger, altered):
    stray = replace(altered.catalogue.cards[0], name="Vom Dienst")
    import_printings(altered.row, [PrintingFacts(stray, "de")])  # as the card service sends it
    assert "Card language" not in stranger.get("/altered/cards/").text
    bring_french()
    assert "Card language: Français" in stranger.get("/altered/cards/", **FRENCH).text
    assert languages_of(get_game("altered")) == ("en", "fr")
    with reading_in("de", "fr"):
        assert [language_of(get_game(slug)) for slug in ("altered", "shards")] == ["fr", "en"]


def test_the_api_changes_language_only_with_lang(stranger):
    bring_french()
    stranger.post(CHOOSE, {"language": "fr"})
    english = stranger.api("GET", API, **FRENCH).json()
    assert (english["name"], "language" in english) == ("Brass Heron", False)
    words = {"name": "Héron de Laiton", "text": "{J} [Ravitaillez].", "language": "fr"}
    for tag in ("fr", "FR", "fr-FR"):
        assert stranger.api("GET", API, {"lang": tag}).json() == english | words
    assert stranger.api("GET", API, {"lang": "de"}).json() == english | {"language": "en"}
    found = stranger.api("GET", "games/altered/cards/", {"q": "code:AX_9", "lang": "fr"}).json()
    assert [(card["name"], card["language"]) for card in found["results"]] == [
        ("Abeille de Cuivre", "fr"),
        ("Dune Fox", "en"),
        ("Héron de Laiton", "fr"),
        ("Héron de Laiton", "en"),
    ]
