import io
import json
import zipfile

import pytest
from django.core.exceptions import ValidationError

from cardsite.accounts import guests, personal_data
from cardsite.accounts.models import User
from rules.one_offs import entering
from rules.one_offs.finding import entered_cards, find_card
from rules.one_offs.models import EnteredCard
from rules.one_offs.storing import store_cards
from tests.rules.one_offs.cast import KELON, STATS, code, entered, real, with_ranges


def test_an_entered_card_counts_for_its_player_alone(altered, owner, other):
    card = entered(altered, owner, 7, text=" {J}  Draw a card.\r\n\r\n[Tough 1].\x00", name="Mine")
    assert (card.origin, card.cost, card.stats, card.other_factions) == ("entered", 2, STATS, ())
    assert (card.name, card.text) == ("Kelon Elemental", "{J} Draw a card.\n[Tough 1].")
    assert entered_cards(altered, owner.pk) == [card] == [find_card(altered, code(7), owner.pk)]
    assert {find_card(altered, code(7), who).origin for who in (other.pk, None)} == {"unlisted"}


def test_it_can_be_corrected_and_forgotten(altered, owner, other):
    entered(altered, owner, 7)
    assert entered(altered, owner, 7, cost=3).cost == 3
    assert not entering.forget(altered, other.pk, code(7))
    assert entering.forget(altered, owner.pk, code(7).lower())
    assert find_card(altered, code(7), owner.pk).origin == "unlisted"


def test_the_real_card_outranks_what_was_entered(altered, owner):
    entered(altered, owner, 7)
    store_cards(altered, [real(7, cost=6)])
    card = find_card(altered, code(7), owner.pk)
    assert (card.origin, card.cost, entered_cards(altered, owner.pk)) == ("imported", 6, [])
    with pytest.raises(ValidationError, match="already has"):
        entered(altered, owner, 7)


def test_the_serial_outranks_the_faction_that_was_entered(altered, owner):
    entered(altered, owner, 101, faction="axiom")
    game = with_ranges(altered)
    assert find_card(game, code(101), owner.pk).faction == "muna"
    assert entered(game, owner, 102, faction="").faction == "muna"
    with pytest.raises(ValidationError, match="this card is Muna"):
        entered(game, owner, 103, faction="axiom")


def test_a_card_of_a_family_that_the_catalogue_lacks_takes_the_name_given(altered, owner):
    fields = {"cost": 1, "stats": STATS, "faction": "lyra", "name": "Wind Tinker"}
    card = entering.enter(altered, owner.pk, "ALT_EOLE_B_AX_111_U_5", **fields)
    assert (card.name, card.faction) == ("Wind Tinker", "lyra")


def test_every_fault_is_named_at_once_and_nothing_is_saved(altered, owner):
    wrong = {"cost": 100, "stats": {"reserve": -1, "forest": "2", "mountain": 0}, "faction": ""}
    with pytest.raises(ValidationError) as caught:
        entered(altered, owner, 7, text="x" * 1001, **wrong)
    assert set(caught.value.message_dict) == {
        "cost",
        "reserve",
        "forest",
        "water",
        "faction",
        "text",
    }
    assert not EnteredCard.objects.exists()


@pytest.mark.parametrize("other_code", [KELON, "ALT_EOLE_B_AX_111_C", "nonsense", ""])
def test_only_a_unique_can_be_entered(altered, other_code):
    with pytest.raises(ValidationError, match="not the code of a Unique card"):
        entering.enterable(altered, other_code)


def test_at_the_limit_cards_can_still_be_corrected(altered, owner, monkeypatch):
    monkeypatch.setattr(entering, "ENTERED_CARDS", 1)
    entered(altered, owner, 1)
    assert entered(altered, owner, 1, cost=4).cost == 4
    with pytest.raises(ValidationError, match="at most 1"):
        entered(altered, owner, 2)


def test_entered_cards_are_downloaded_and_deleted_with_the_account(altered, owner, other):
    entered(altered, owner, 7, text="Mine.")
    entered(altered, other, 8)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(personal_data.download(owner))))
    [card] = json.loads(archive.read("entered-cards/altered.json"))
    assert (card["code"], card["text"], card["stats"]) == (code(7), "Mine.", STATS)
    personal_data.delete_account(owner)
    assert [row.code for row in EnteredCard.objects.all()] == [code(8)]


def test_a_guests_cards_join_the_account_and_the_later_entry_stands(altered, owner):
    guest = User.create_guest()
    for user, serial, cost in [(owner, 1, 1), (guest, 1, 2), (guest, 2, 3), (owner, 2, 4)]:
        entered(altered, user, serial, cost=cost)
    entered(altered, guest, 3, cost=5)
    guests.merge(guest, owner)
    assert [card.cost for card in entered_cards(altered, owner.pk)] == [2, 4, 5]
