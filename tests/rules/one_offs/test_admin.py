import json

import pytest

from rules.library import get_game
from rules.one_offs.finding import find_card, stored
from rules.one_offs.storing import store_cards
from tests.rules.one_offs.cast import STATS, code, real

LIST = "/admin/one_offs/oneoff/"
AS_SHOWN = {"name": "Kelon Elemental", "faction": "axiom", "cost": 5, "stats": json.dumps(STATS)}
AS_SHOWN |= {"text": "{J} [Resupply].", "footer": ""}


@pytest.fixture
def seventh(altered):
    store_cards(altered, [real(7), real(70)])
    return stored(altered, code(7)).pk


def test_one_unique_is_found_by_its_code_and_banned_without_a_reload(
    altered, admin_client, seventh
):
    found = admin_client.get(LIST, {"q": code(7).lower()}).context["cl"].result_list
    assert [row.pk for row in found] == [seventh]
    assert admin_client.get(LIST, {"q": "kelon"}).context["cl"].result_count == 2
    admin_client.post(LIST, {"action": "ban", "_selected_action": seventh})
    store_cards(altered, [real(7, cost=1)])
    assert [find_card(altered, code(n)).ban for n in (7, 70)] == ["banned on this site", ""]
    assert get_game("altered") is altered
    admin_client.post(LIST, {"action": "lift_bans", "_selected_action": seventh})
    assert find_card(altered, code(7)).ban == ""


@pytest.mark.parametrize(("change", "cost"), [({"cost": 4}, 4), ({"banned": "on"}, 9)])
def test_a_correction_outlasts_an_import_but_a_ban_is_none(
    altered, admin_client, seventh, change, cost
):
    assert admin_client.post(f"{LIST}{seventh}/change/", AS_SHOWN | change).status_code == 302
    store_cards(altered, [real(7, cost=9)])
    assert find_card(altered, code(7)).cost == cost


def test_a_wrong_faction_or_stat_is_refused(admin_client, seventh):
    wrong = AS_SHOWN | {"faction": "pirates", "stats": '{"forest": "x"}'}
    page = admin_client.post(f"{LIST}{seventh}/change/", wrong)
    assert set(page.context["adminform"].form.errors) == {"faction", "stats"}
