import html
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from cardsite import limits
from cardsite.accounts import guests
from cardsite.accounts.models import User
from decks import collection, editing, personal_data, repair
from decks.models import CollectionImport, OwnedCard
from tests.decks.building import HERO, KELON, MECHANIC, as_list, made_up, starter
from tests.stand_ins import unique

PUBLISHERS_EXPORT = f"""2025-11-02 18:04:11\r
card_reference;card_name;rarity;quantity\r
{KELON};Kelon Elemental;Common;2\r
ALT_COREKS_B_AX_04_C;Kelon Elemental;Common;3\r
ALT_CORE_B_AX_04_U_81;Kelon Elemental;Unique;1\r
"""
API = "games/altered/collection/"
PAGE, IMPORT = "/decks/collection/altered/", "/decks/collection/altered/import/"
UNIQUE = "ALT_CORE_B_AX_04_U_81"


def test_the_publishers_export_is_read_and_printings_count_together(altered, owner, as_owner):
    file = SimpleUploadedFile("collection.csv", PUBLISHERS_EXPORT.encode("utf-16"))
    as_owner.post("/decks/collection/altered/import/", {"file": file, "action": "add"})
    assert collection.owned(altered, owner) == {KELON: 5, "ALT_CORE_B_AX_04_U_81": 1}


def test_an_import_adds_or_replaces_and_an_export_reads_back(altered, owner, as_owner):
    for _ in range(2):
        as_owner.api("POST", API, {"decklist": "600 Kelon Elemental\nFoundry Mechanic"})
    file = as_owner.api("GET", f"{API}export/")
    as_owner.api("PUT", f"{API}ALT_CORE_B_AX_08_C/", {"quantity": 4})
    as_owner.api("POST", API, {"decklist": file.text, "replace": True})
    assert collection.owned(altered, owner) == {KELON: 1200, MECHANIC: 2}


def test_unread_lines_stop_an_api_import_unless_skipped_and_the_page_hands_them_back(
    altered, owner, as_owner
):
    text = "2 Kelon Elemental\n1 Nonesuch"
    assert as_owner.api("POST", API, {"decklist": text}).status_code == 400
    assert collection.owned(altered, owner) == {}
    assert as_owner.api("POST", API, {"decklist": text, "skip_unread": True}).json()["copies"] == 2
    assert "1 Nonesuch</textarea>" in as_owner.post(IMPORT, {"decklist": text}, follow=True).text


def test_a_collection_has_its_own_higher_limit(as_owner):
    lines = f"{KELON}\n" * limits.COLLECTION_LINES
    assert (
        as_owner.api("POST", API, {"decklist": lines}).json()["copies"] == limits.COLLECTION_LINES
    )
    assert "the limit is 60,000" in as_owner.api("POST", API, {"decklist": lines + KELON}).text


def test_a_deck_lists_what_it_lacks_and_the_pool_keeps_to_owned_cards(as_owner, deck):
    as_owner.api("POST", API, {"decklist": as_list({**starter(), KELON: 1, MECHANIC: 0})})
    lacking = as_owner.api("GET", f"decks/{deck.pk}/lacking/").json()["results"]
    assert lacking == [{"code": KELON, "quantity": 2}, {"code": MECHANIC, "quantity": 2}]
    pool = as_owner.get(f"/decks/{deck.pk}/build/?owned=1", headers={"HX-Request": "true"}).text
    assert (KELON in pool, MECHANIC in pool) == (True, False)


def test_tapping_never_goes_below_none(altered, owner, as_owner):
    for button in ("add", "add", "remove"):
        as_owner.post("/decks/collection/altered/tap/", {button: KELON})
    as_owner.post("/decks/collection/altered/tap/", {"remove": MECHANIC})
    assert collection.owned(altered, owner) == {KELON: 1}


def test_a_guests_collection_joins_the_members_without_doubling(altered, owner):
    guest = User.create_guest()
    for user, code, quantity in ((guest, KELON, 3), (guest, MECHANIC, 1), (owner, KELON, 2)):
        collection.change(altered, user, code, quantity, relative=False)
    guests.merge(guest, owner)
    assert collection.owned(altered, owner) == {KELON: 3, MECHANIC: 1}


def test_a_list_with_no_readable_card_never_replaces_a_collection(altered, owner, as_owner):
    collection.change(altered, owner, KELON, 2, relative=False)
    body = {"decklist": "1 Nonesuch", "replace": True, "skip_unread": True, "action": "replace"}
    page = as_owner.post("/decks/collection/altered/import/", body)
    for answer in (page, as_owner.api("POST", API, body)):
        assert (answer.status_code, "nothing was replaced" in answer.text) == (400, True)
    assert collection.owned(altered, owner) == {KELON: 2}


def typed_in(page):
    return html.unescape(re.search(r"(?s)<textarea[^>]*>\n(.*)</textarea>", page.text)[1])


def counts_in(page):
    return dict(re.findall(r'data-count="([\w-]+)"[^>]*>\s*(\d+)', page.text))


def test_an_import_with_unread_rows_redirects_and_a_corrected_row_keeps_its_header(
    altered, owner, as_owner
):
    table = "name;set;quantity\nKelon Elemental;CORE;2\nFoundry Mechanik;CORE;3"
    answer = as_owner.post(IMPORT, {"decklist": table, "action": "add"})
    assert answer.status_code == 302
    page = as_owner.get(answer.url)
    assert "Did you mean Foundry Mechanic" in page.text
    as_owner.post(IMPORT, {"decklist": typed_in(page).replace("Mechanik", "Mechanic")})
    assert collection.owned(altered, owner) == {KELON: 2, MECHANIC: 3}


def test_a_list_of_which_nothing_is_read_stays_in_the_form_and_records_nothing(as_owner):
    page = as_owner.post(IMPORT, {"decklist": "1 Nonesuch", "action": "add"})
    assert (page.status_code, typed_in(page)) == (400, "1 Nonesuch")
    assert not CollectionImport.objects.exists()


def test_imports_are_undone_newest_first_once_each_and_later_taps_stay(altered, owner, as_owner):
    added = as_owner.api("POST", API, {"decklist": f"2 {KELON}\n1 {UNIQUE}"}).json()["id"]
    as_owner.post(IMPORT, {"decklist": f"3 {MECHANIC}\n1 {KELON}", "action": "replace"})
    as_owner.post(f"{PAGE}tap/", {"add": MECHANIC})
    assert as_owner.api("POST", f"{API}undo/", {"id": added}).status_code == 400
    newest = re.search(r'name="import"\s+value="([^"]+)"', as_owner.get(PAGE).text)[1]
    page = as_owner.post(f"{PAGE}undo/", {"import": newest}, follow=True)
    assert "Undone: Replaced the collection with 4 cards." in page.text
    assert "already undone" in as_owner.post(f"{PAGE}undo/", {"import": newest}, follow=True).text
    assert collection.owned(altered, owner) == {KELON: 2, UNIQUE: 1, MECHANIC: 1}
    assert as_owner.api("POST", f"{API}undo/").json()["id"] == added
    assert collection.owned(altered, owner) == {MECHANIC: 1}


def test_nobody_else_can_undo_an_import_or_read_its_lines(altered, owner, as_owner, as_other):
    address = as_owner.post(IMPORT, {"decklist": f"2 {KELON}\n1 Nonesuch"}).url
    assert "Nonesuch" not in as_other.get(address).text
    as_other.post(f"{PAGE}undo/", {"import": address.rpartition("=")[2]})
    assert collection.owned(altered, owner) == {KELON: 2}


def test_imports_are_in_the_download_and_only_recent_ones_are_kept(altered, owner, as_owner):
    for _ in range(collection.IMPORTS_KEPT + 1):
        as_owner.api("POST", API, {"decklist": KELON})
    assert (
        b"Imported 1 card" in dict(personal_data.files(owner))["collections/imports/altered.json"]
    )
    CollectionImport.objects.update(made=timezone.now() - timedelta(days=31))
    assert personal_data.prune() == {"old collection import": collection.IMPORTS_KEPT}
    assert collection.owned(altered, owner) == {KELON: collection.IMPORTS_KEPT + 1}


def test_after_a_merge_no_undo_takes_away_what_the_other_recorded(altered, owner, as_owner):
    guest = User.create_guest()
    collection.add_deck(altered, guest, editing.create(altered, guest, {KELON: 3}, name="A"))
    collection.change(altered, owner, KELON, 2, relative=False)
    guests.merge(guest, owner)
    assert as_owner.api("POST", f"{API}undo/").status_code == 400
    assert collection.owned(altered, owner) == {KELON: 3}


def test_owning_a_starter_adds_its_box_and_owning_another_deck_adds_what_is_missing(
    altered, owner, as_owner, deck
):
    collection.change(altered, owner, KELON, 1, relative=False)
    assert "Added 39 cards from “Mine”" in as_owner.post(f"/decks/{deck.pk}/own/", follow=True).text
    assert as_owner.api("POST", f"decks/{deck.pk}/own/").status_code == 400
    assert collection.owned(altered, owner) == starter()
    as_owner.post("/decks/altered-axiom/own/")
    assert collection.owned(altered, owner) == starter() + starter()


def test_only_cards_i_own_keeps_to_the_number_shows_it_and_stays_on(altered, owner, as_owner):
    deck = editing.create(altered, owner, {HERO: 1, "ALT_COREKS_B_AX_04_C": 1}, name="Mine")
    collection.change(altered, owner, KELON, 2, relative=False)

    def tap(**button):
        return as_owner.post(f"/decks/{deck.pk}/tap/", button, headers={"HX-Request": "true"})

    tap(only_owned="on")
    assert [tap(add=code).status_code for code in (KELON, KELON, MECHANIC)] == [200, 400, 400]
    assert "You own only 2" in tap(add=KELON).json()["detail"]
    assert tap(one_off=KELON, serial=81).status_code == 400
    assert tap(lead="ALT_CORE_B_MU_01_C").status_code == 400
    page = as_owner.get(f"/decks/{deck.pk}/build/")
    assert counts_in(page) == {KELON: "2"}
    assert "You own 2<" in page.text
    assert "1 missing" in page.text  # the Hero
    assert "your collection has no more" in as_owner.get(f"/decks/{deck.pk}/repair/").text
    tap(only_owned="off")
    assert tap(add=KELON).status_code == 200


def test_an_owned_unique_is_added_seen_built_with_and_removed(altered, owner, as_owner, deck):
    page = as_owner.post(f"{PAGE}tap/", {"one_off": KELON, "serial": "81"}, follow=True)
    assert counts_in(page) == {UNIQUE: "1"}
    assert counts_in(as_owner.get(f"/decks/{deck.pk}/build/?owned=1")) == {UNIQUE: "0"}
    as_owner.post(f"{PAGE}tap/", {"remove": UNIQUE})
    assert collection.owned(altered, owner) == {}
    assert as_owner.post(f"{PAGE}tap/", {"one_off": KELON, "serial": ""}).status_code == 400


def test_repair_fills_a_gap_with_an_owned_unique_of_the_right_faction(as_owner):
    short = as_list({**starter(), KELON: 2})
    as_owner.api("POST", API, {"decklist": f"{short}\n1 {UNIQUE}"})
    body = {"decklist": short, "owned": True}
    repaired = as_owner.api("POST", "games/altered/repair/", body).json()
    assert repaired["changes"] == [{"code": UNIQUE, "from": 0, "to": 1}]
    assert repaired["verdict"]["legal"]


def test_an_export_reads_back_with_the_most_copies_and_a_card_that_left_the_site(
    altered, owner, as_owner
):
    cards = {KELON: limits.OWNED_COPIES, UNIQUE: 1, "ALT_CORE_B_AX_99_R2": 2}
    for code, quantity in cards.items():
        collection.change(altered, owner, code, quantity, relative=False)
    OwnedCard.objects.create(owner=owner, game_id="altered", key="MY-1", code="MY-1", quantity=1)
    assert "MY-1" in counts_in(as_owner.get(f"{PAGE}?owned=1"))
    file = as_owner.api("GET", f"{API}export/").text
    assert "MY-1" in file
    assert as_owner.api("POST", API, {"decklist": file, "replace": True}).status_code == 200
    assert collection.owned(altered, owner) == cards


@pytest.mark.parametrize("body", [{"decklist": MECHANIC}, {"quantity": 1}])
def test_a_collection_never_outgrows_what_an_import_takes(
    altered, owner, as_owner, monkeypatch, body
):
    assert collection.COLLECTION_CARDS < limits.COLLECTION_LINES
    monkeypatch.setattr(collection, "COLLECTION_CARDS", 1)
    collection.change(altered, owner, KELON, 1, relative=False)
    method, path = ("POST", API) if "decklist" in body else ("PUT", f"{API}{MECHANIC}/")
    assert "may hold at most" in as_owner.api(method, path, body).json()["detail"]
    assert collection.owned(altered, owner) == {KELON: 1}


def test_a_faction_column_picks_the_version(wide, owner, as_owner):
    table = "name,rarity,faction,quantity\nMoss Piper,Rare,Axiom,2\nMoss Piper,Rare,Muna,1"
    as_owner.post(IMPORT, {"decklist": table})
    assert collection.owned(wide, owner) == {made_up(82, "R2", "MU"): 2, made_up(82, "R1", "MU"): 1}


def test_imported_uniques_are_looked_up(as_owner, services):
    services.add_card(unique(UNIQUE, mainEffect={"en": "Juggle."}))
    answer = as_owner.post(IMPORT, {"decklist": UNIQUE})
    assert services.asked == [[UNIQUE]]
    assert "Juggle." in as_owner.get(answer.url).text


def test_repair_weighs_only_some_of_a_great_many_owned_uniques(as_owner, monkeypatch):
    weighed, caps_on = set(), repair.caps_on
    monkeypatch.setattr(
        repair, "caps_on", lambda card, *rest: weighed.add(card.code) or caps_on(card, *rest)
    )
    many = "\n".join(f"ALT_CORE_B_AX_04_U_{n}" for n in range(1, 301))
    as_owner.api("POST", API, {"decklist": f"{many}\nALT_CORE_B_AX_07_U_999"})
    body = {"decklist": HERO, "owned": True}
    assert len(as_owner.api("POST", "games/altered/repair/", body).json()["changes"]) == 3
    assert "ALT_CORE_B_AX_07_U_999" in weighed
    assert len(weighed) < 100
