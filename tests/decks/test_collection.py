from django.core.files.uploadedfile import SimpleUploadedFile

from cardsite import limits
from cardsite.accounts import guests
from cardsite.accounts.models import User
from decks import collection
from tests.decks.building import KELON, MECHANIC, as_list, starter

PUBLISHERS_EXPORT = f"""2025-11-02 18:04:11\r
card_reference;card_name;rarity;quantity\r
{KELON};Kelon Elemental;Common;2\r
ALT_COREKS_B_AX_04_C;Kelon Elemental;Common;3\r
ALT_CORE_B_AX_04_U_81;Kelon Elemental;Unique;1\r
"""
API = "games/altered/collection/"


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
    assert (
        "1 Nonesuch</textarea>"
        in as_owner.post("/decks/collection/altered/import/", {"decklist": text}).text
    )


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
