"""A deck's Uniques on its pages and in the API: unknown, entered, and known."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardsite.accounts.models import User
from decks import editing
from games.cards import CardFacts
from games.catalogue import PrintingFacts
from rules.one_offs.entering import enter
from rules.one_offs.ranges import store_ranges
from rules.one_offs.storing import store_cards
from rules.services.models import LookUp
from tests.decks.building import HERO, KELON, starter, verdict
from tests.stand_ins import unique

UNIQUE = "ALT_CORE_B_AX_04_U_7"
STATS = {"reserve": 2, "forest": 1, "mountain": 4, "water": 0}
HTMX = {"HX-Request": "true"}


@pytest.fixture
def deck(altered, owner):
    cards = {**starter(), KELON: 2, UNIQUE: 1}
    return editing.create(altered, owner, cards, name="Mine", sharing="public")


def import_uniques(game, serials, faction="axiom"):
    facts = {"name": "Kelon Elemental", "type": "character", "rarity": "unique", "set": "CORE"}
    facts |= {"family": "AX_04", "cost": 7, "stats": STATS, "text": "Juggle.", "faction": faction}
    cards = (CardFacts(code=f"ALT_CORE_B_AX_04_U_{n}", **facts) for n in serials)
    store_cards(game, map(PrintingFacts, cards))


def copies_found(visitor, deck, search):
    figures = visitor.api("GET", f"decks/{deck.pk}/statistics/", {"group": search}).json()
    return figures["odds"][0]["copies"]


def curve(page):
    return re.search(r'aria-label="Cards by hand cost\. ([^"]*)"', page.text)[1]


def test_an_unknown_unique_counts_by_name_type_and_rarity_alone(as_owner, deck):
    searches = ("r:unique", "r:unique t:character kelon", "r:unique cost<9", "r:unique -cost<9")
    assert [copies_found(as_owner, deck, each) for each in searches] == [1, 1, 0, 0]


@pytest.mark.parametrize("page", ["", "build/", "statistics/"])
def test_an_unknown_unique_offers_the_form_that_leads_back(as_owner, deck, page):
    path = f"/decks/{deck.pk}/{page}"
    [link] = re.findall(r'class="enter"\s+href="([^"]+)"', as_owner.get(path).text)
    assert UNIQUE in link
    assert link.endswith(f"?next={path}")
    assert as_owner.get(link).status_code == 200


def test_a_visitor_is_not_asked_to_enter_the_owners_card(as_other, deck):
    assert "Enter stats" not in as_other.get(f"/decks/{deck.pk}/").text


@pytest.mark.parametrize("source", ["entered", "imported"])
def test_once_known_it_counts_like_any_card_for_all_who_see_the_deck(
    altered, owner, stranger, deck, source
):
    assert "7+" not in curve(stranger.get(f"/decks/{deck.pk}/"))
    if source == "entered":
        enter(altered, owner.pk, UNIQUE, cost=7, stats=STATS, faction="axiom", text="Juggle.")
    else:
        import_uniques(altered, [7])
    page = stranger.get(f"/decks/{deck.pk}/")
    assert "1 at 7+" in curve(page)
    assert ("entered by hand" in page.text) == (source == "entered")
    assert copies_found(stranger, deck, "o:juggle cost=7 mountain=4") == 1
    assert "Juggle." in stranger.get(f"/decks/{deck.pk}/print/cards/").text
    link = re.search(rf'href="([^"]+{UNIQUE}/)" data-peek', page.text)[1]
    assert "Juggle." in stranger.get(link, headers=HTMX).text


def test_an_entered_card_is_seen_only_through_a_deck_that_holds_it(altered, owner, stranger, deck):
    enter(altered, owner.pk, "ALT_CORE_B_AX_04_U_8", cost=7, stats=STATS, faction="axiom")
    assert stranger.get(f"/decks/{deck.pk}/cards/ALT_CORE_B_AX_04_U_8/").status_code == 404


def test_lists_follow_what_is_learned_of_a_uniques_faction(altered, as_owner, deck):
    def problems():
        listed = as_owner.api("GET", "decks/").json()["results"][0]["verdict"]["problems"]
        tiles = [as_owner.get(f"/decks/{shelf}").text for shelf in ("", "gallery/")]
        return [len(listed), *(page.count("1 problem<") for page in tiles)]

    assert problems() == [0, 0, 0]
    import_uniques(altered, [7], faction="muna")
    assert problems() == [1, 1, 1]


def test_repair_cuts_a_unique_that_its_serial_proves_foreign(altered, as_owner, deck):
    store_ranges(altered, "CORE", {"AX_04": {"muna": [(1, 9)]}})
    changes = as_owner.api("POST", f"decks/{deck.pk}/repair/").json()["changes"]
    assert {"code": UNIQUE, "from": 1, "to": 0} in changes


def test_a_low_serial_is_doubted_once_the_site_takes_it_for_a_real_card(altered, as_owner, deck):
    def is_doubted():
        return "Check the serial number of Kelon Elemental" in as_owner.get(page).text

    page = deck.get_absolute_url()
    as_owner.api("PATCH", f"decks/{deck.pk}/", {"decklist": f"1 {HERO}\n1 Kelon Elemental (U)"})
    assert not is_doubted()
    store_ranges(altered, "CORE", {"AX_04": {"muna": [(1, 9)]}})
    assert is_doubted()
    as_owner.api("PATCH", f"decks/{deck.pk}/", {"decklist": f"1 {HERO}\n1 ALT_CORE_B_AX_04_U_4"})
    assert not is_doubted()


def test_lists_make_no_query_for_each_decks_uniques(altered, stranger, deck):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            stranger.get("/decks/gallery/")
            stranger.api("GET", "gallery/")
        return len(captured)

    queries()
    few = queries()
    for serial in range(10):
        cards = {HERO: 1, f"ALT_CORE_B_AX_04_U_{serial + 1}": 1}
        editing.create(altered, User.create_guest(), cards, name="Theirs", sharing="public")
    assert queries() == few


def test_the_builder_finds_known_uniques_of_its_faction_when_asked_a_page_at_a_time(
    altered, as_owner, deck
):
    def uniques(query):
        page = as_owner.get(f"/decks/{deck.pk}/build/?{query}", headers=HTMX)
        return set(map(int, re.findall(r'data-count="\w+_U_(\d+)"', page.text)))

    import_uniques(altered, range(1, 31))
    import_uniques(altered, [31], faction="muna")
    assert uniques("q=kelon") == set()
    first, second = uniques("rarity=unique"), uniques("rarity=unique&page=2")
    assert (len(first), first | second) == (24, set(range(1, 31)))
    as_owner.api("PATCH", f"decks/{deck.pk}/", {"format": "no-unique"})
    assert uniques("rarity=unique") == set()


def test_a_unique_is_looked_up_as_it_is_added(as_owner, deck, services):
    services.add_card(unique("ALT_CORE_B_AX_04_U_8", cost=7))
    services.add_card(unique("ALT_CORE_B_AX_04_U_9", cost=7))
    as_owner.api("PUT", f"decks/{deck.pk}/cards/ALT_CORE_B_AX_04_U_8/", {"quantity": 1})
    assert "ALT_CORE_B_AX_04_U_8" in services.asked[0]
    side = as_owner.post(f"/decks/{deck.pk}/tap/", {"one_off": KELON, "serial": 9}, headers=HTMX)
    assert "2 at 7+" in curve(side)


def test_a_missed_unique_is_tried_again_when_its_deck_is_opened_but_not_each_time(
    as_owner, deck, services
):
    for _ in range(2):
        assert "7+" not in curve(as_owner.get(f"/decks/{deck.pk}/"))
    assert services.asked == [[UNIQUE]]
    services.add_card(unique(UNIQUE, cost=7))
    LookUp.objects.update(due=deck.created)
    assert "1 at 7+" in curve(as_owner.get(f"/decks/{deck.pk}/"))


def test_art_is_in_the_builder_and_beside_the_list_once_it_is_on(as_owner, deck, request):
    def pictures(page):
        text = html.unescape(as_owner.get(f"/decks/{deck.pk}/{page}").text)
        return len(re.findall(r'<img src="http://127', text))

    assert [pictures(page) for page in ("", "build/")] == [0, 0]
    request.getfixturevalue("services")
    assert pictures("") == len(deck.cards)
    assert pictures("build/") > 0
    assert pictures("print/cards/") == 0


def test_history_tells_uniques_of_one_name_apart(altered, as_owner, deck):
    editing.add_one_off(altered, deck, KELON, 8)
    assert "Kelon Elemental (Unique) #8" in as_owner.get(f"/decks/{deck.pk}/history/").text


def test_the_verdict_itself_says_that_no_frontier_list_is_loaded(as_owner, deck):
    verdict = as_owner.api("PATCH", f"decks/{deck.pk}/", {"format": "frontier"}).json()["verdict"]
    [season] = [each["message"] for each in verdict["warnings"] if each["code"] == "season"]
    page = html.unescape(as_owner.get(f"/decks/{deck.pk}/").text)
    assert season in re.search(r'(?s)<section class="verdict".*?</section>', page)[0]
    assert page.count(season) == 1


def test_opening_a_saved_deck_has_its_known_uniques_bans_followed(
    altered, as_owner, deck, services
):
    import_uniques(altered, [7])
    as_owner.get(deck.get_absolute_url())
    assert [*LookUp.objects.values_list("code", flat=True)] == [UNIQUE]
    assert services.asked == []


def test_a_faction_that_only_its_player_vouches_for_is_called_unchecked(altered, as_owner, deck):
    def warning():
        [only] = as_owner.api("GET", f"decks/{deck.pk}/").json()["verdict"]["warnings"]
        return only["message"]

    enter(altered, deck.owner_id, UNIQUE, cost=7, stats=STATS, faction="axiom")
    assert "its faction, numbers, text and ban status could not be checked" in warning()
    store_ranges(altered, "CORE", {"AX_04": {"axiom": [(1, 9)]}})
    assert "its numbers, text and ban status could not be checked" in warning()


def test_a_warning_tells_unknown_uniques_of_one_name_apart(altered):
    [warning] = verdict(altered, {UNIQUE: 1, "ALT_CORE_B_AX_04_U_8": 1}).warnings
    assert warning.message.startswith("Kelon Elemental #7 and Kelon Elemental #8 are not")
