import pytest

from decks import editing, history
from decks.editing import EditError, StaleError
from tests.decks.building import KELON, MECHANIC, starter


def test_undo_walks_back_through_every_kind_of_edit(altered, deck):
    editing.add_copies(altered, deck, KELON, -3)
    history.set_details(altered, deck, {"name": "Other", "notes": "Hi", "format": "limited"})
    editing.add_one_off(altered, deck, KELON, 5)
    editing.choose_leader(altered, deck, "ALT_CORE_B_MU_01_C")
    for _ in range(4):
        history.undo(altered, deck)
    assert (deck.quantities, deck.name, deck.notes, deck.format) == (
        starter(),
        "Mine",
        "",
        "standard",
    )
    with pytest.raises(EditError, match="no edit to undo"):
        history.undo(altered, deck)


def test_an_old_edit_is_undone_once_leaving_later_ones_and_an_undo_can_be_undone(altered, deck):
    editing.add_copies(altered, deck, KELON, -2)
    editing.add_copies(altered, deck, MECHANIC, 1)
    history.undo(altered, deck, version=2)
    assert (deck.quantities[KELON], deck.quantities[MECHANIC]) == (3, 3)
    with pytest.raises(EditError, match="already undone"):
        history.undo(altered, deck, version=2)
    history.undo(altered, deck, version=4)
    assert deck.quantities[KELON] == 1


def test_named_versions_diff_and_restore_through_the_api(as_owner, deck):
    path = f"decks/{deck.pk}/"
    named = as_owner.api("POST", f"{path}versions/", {"name": "Friday"}).json()
    as_owner.api("PUT", f"{path}cards/{KELON}/", {"quantity": 1})
    for earlier in (f"{deck.pk}@{named['id']}", f"{deck.pk}@1", "altered-axiom"):
        changes = as_owner.api("GET", f"{path}diff/?from={earlier}").json()["changes"]
        assert changes == [{"code": KELON, "from": 3, "to": 1}]
    assert as_owner.api("POST", f"{path}restore/", {"version": named["id"]}).json()["verdict"][
        "legal"
    ]
    assert not as_owner.api("POST", f"{path}undo/").json()["verdict"]["legal"]
    assert [edit["version"] for edit in as_owner.api("GET", f"{path}edits/").json()["results"]] == [
        4,
        3,
        2,
    ]


def test_sharing_a_deck_does_not_share_its_past(as_owner, as_other, deck):
    as_owner.api("PATCH", f"decks/{deck.pk}/", {"sharing": "public"})
    assert as_other.api("GET", f"decks/altered-axiom/diff/?from={deck.pk}").status_code == 200
    assert as_other.api("GET", f"decks/altered-axiom/diff/?from={deck.pk}@1").status_code == 404


def test_two_tabs_never_overwrite_each_others_details_silently(altered, deck):
    history.set_details(altered, deck, {"name": "Mine", "notes": "First tab"}, seen=1)
    history.set_details(altered, deck, {"name": "Second tab", "notes": ""}, seen=1)
    assert (deck.name, deck.notes) == ("Second tab", "First tab")
    with pytest.raises(StaleError, match="notes changed elsewhere"):
        history.set_details(altered, deck, {"name": "Mine", "notes": "Third tab"}, seen=1)


def test_the_builders_undo_leaves_saved_notes_alone_and_says_what_it_took_back(
    altered, as_owner, deck
):
    def undo():
        return as_owner.post(f"/decks/{deck.pk}/tap/", {"undo": "last"}, follow=True).text

    editing.add_copies(altered, deck, KELON, -2)
    history.set_details(altered, deck, {"notes": "An hour's work", "format": "limited"})
    history.set_details(altered, deck, {"name": "Other", "tags": ["aggro"]})
    assert "Undone: set the format back to “Standard”." in undo()
    assert "Undone: put back 2 Kelon Elemental." in undo()
    assert "There is no edit to undo." in undo()
    deck.refresh_from_db()
    assert (deck.name, deck.notes, deck.tags) == ("Other", "An hour's work", ["aggro"])
    assert deck.quantities == starter()


def test_history_can_undo_notes_and_says_so(altered, as_owner, deck):
    history.set_details(altered, deck, {"notes": "Oops"})
    page = as_owner.post(f"/decks/{deck.pk}/history/", {"undo": 2}, follow=True)
    assert "Undone: put back the earlier notes." in page.text
