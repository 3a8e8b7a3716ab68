"""How cards are shown on the deck pages: versions, serials, caveats and languages."""

import html
import re

from decks import editing
from rules.cards import browsing
from rules.library import get_game
from rules.one_offs.ranges import store_ranges
from tests.decks.building import HERO, KELON, starter
from tests.rules.in_french import BEE, FRENCH, HERON, RARE_HERON, bring_french


def tiles(page):
    found = (re.findall(r'data-count="(\w+)"', tile) for tile in page.text.split("<li>"))
    return [codes for codes in found if codes]


def verdict_of(page):
    return html.unescape(re.search(r'aria-label="Verdict">(.*?)</section>', page.text, re.S)[1])


def test_a_names_versions_share_a_tile_that_no_page_splits(as_owner, deck, monkeypatch):
    bring_french()
    monkeypatch.setattr(browsing, "PAGE_SIZE", 1)
    for path in (f"/decks/{deck.pk}/build/", "/decks/collection/altered/"):
        search = f"{path}?q=heron+or+copper"
        assert tiles(as_owner.get(search)) == [[HERON, RARE_HERON]]
        assert tiles(as_owner.get(f"{search}&page=2")) == [[BEE]]
        assert tiles(as_owner.get(f"{path}?q=heron&rarity=rare")) == [[RARE_HERON]]


def test_a_tile_starts_with_the_version_that_the_deck_holds(owner, as_owner):
    bring_french()
    deck = editing.create(get_game("altered"), owner, {HERO: 1, RARE_HERON: 1}, name="Birds")
    page = as_owner.get(f"/decks/{deck.pk}/build/?q=heron").text
    assert re.findall(r'aria-label="Show (.*?)"\s+checked', page) == ["Brass Heron (Rare)"]


def test_a_french_reader_sees_french_names_and_an_english_one_never_does(owner, as_owner):
    bring_french()
    deck = editing.create(get_game("altered"), owner, {HERO: 1, HERON: 4, BEE: 1}, name="Birds")
    pages = (
        "",
        "build/?q=heron",
        "print/list/",
        "lacking/",
        "repair/",
        "compare/?from=altered-muna",
    )
    for page in pages:
        french = as_owner.get(f"/decks/{deck.pk}/{page}", **FRENCH).text
        assert "Héron de Laiton" in french, page
        assert "Brass Heron" not in french, page
        assert "Héron" not in as_owner.get(f"/decks/{deck.pk}/{page}").text, page
    page = as_owner.get(f"/decks/{deck.pk}/", **FRENCH)
    assert "4 cards named Héron de Laiton" in verdict_of(page)
    assert page.text.index("Abeille de Cuivre</span>") < page.text.index("Héron de Laiton</span>")


def printed_serials(visitor, deck, query=""):
    page = visitor.get(f"/decks/{deck.pk}/print/list/{query}").text
    return sorted(re.findall(r"<code>ALT_CORE_B_AX_04_U_(\w+)</code>", page))


def test_a_stand_in_serial_prints_as_a_blank(altered, as_owner, deck):
    editing.add_one_off(altered, deck, KELON, 81)
    for _ in range(4):
        editing.add_one_off(altered, deck, KELON, None)  # 1 to 4, as the site knows no serials
    store_ranges(altered, "CORE", {"AX_04": {"axiom": [(1, 99)]}})
    editing.add_one_off(get_game("altered"), deck, KELON, None)
    assert printed_serials(as_owner, deck) == ["81", *["______"] * 5]
    for page in ("", "build/", "print/list/", "print/cards/", "history/"):
        assert "#65535" not in as_owner.get(f"/decks/{deck.pk}/{page}").text
    assert "added without a serial number" in verdict_of(as_owner.get(f"/decks/{deck.pk}/"))


def test_a_low_serial_prints_in_full_once_its_player_says_that_it_is_real(altered, as_owner, deck):
    assert "serials=real" not in as_owner.get(f"/decks/{deck.pk}/print/list/").text
    editing.add_one_off(altered, deck, KELON, 2)
    store_ranges(altered, "CORE", {"AX_04": {"axiom": [(1, 99)]}})
    editing.add_one_off(get_game("altered"), deck, KELON, None)
    page = as_owner.get(f"/decks/{deck.pk}/print/list/").text
    [link] = re.findall(r'href="([^"]+)">My card matches', page)
    assert printed_serials(as_owner, deck, link) == ["2", "______"]


def test_everyone_is_told_that_a_low_serial_may_be_a_stand_in(altered, owner, stranger):
    cards = {**starter(), KELON: 2, "ALT_CORE_B_AX_04_U_2": 1}
    deck = editing.create(altered, owner, cards, name="Old", sharing="link")
    store_ranges(altered, "CORE", {"AX_04": {"axiom": [(1, 99)]}})
    assert "Check the serial number" in verdict_of(stranger.get(f"/decks/{deck.pk}/"))
    warnings = stranger.api("GET", f"decks/{deck.pk}/").json()["verdict"]["warnings"]
    assert "serial" in [each["code"] for each in warnings]


def test_a_caveat_is_said_once_inside_the_verdict(altered, as_owner, deck):
    editing.add_one_off(altered, deck, KELON, 81)
    for path in ("", "build/"):
        page = as_owner.get(f"/decks/{deck.pk}/{path}")
        assert page.text.count("could not be checked") == 1
        assert "could not be checked" in verdict_of(page)
