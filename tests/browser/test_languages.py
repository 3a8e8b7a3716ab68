import json

import pytest
from playwright.sync_api import expect

from tests.rules.in_french import in_french
from tests.serving import Site

pytestmark = pytest.mark.browser
KELON = "ALT_CORE_B_AX_04_C"


@pytest.fixture(scope="module")
def bilingual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bilingual")
    french = folder / "CORE_FR.json"
    french.write_text(json.dumps([in_french(KELON, "Élémentaire", "Je gagne [[Fugace]].")]))
    with Site(folder, 1) as site:
        site.command("import_cards", "altered", str(french))
        yield site


def test_a_french_phone_reads_french_cards_and_can_switch_without_losing_its_search(
    device, bilingual
):
    page = device(locale="fr-FR")
    page.goto(f"{bilingual.url}/altered/cards/")
    page.get_by_label("Search cards").fill("élémentaire r:common")
    expect(page.locator(".card-head")).to_contain_text(["Élémentaire"])
    page.wait_for_url("**/?q=*")
    page.get_by_role("link", name="Fugace").click()
    expect(page.locator("[popover]:visible")).to_contain_text("Fleeting")
    page.keyboard.press("Escape")

    page.get_by_label("Card language: Français").click()
    english = page.get_by_role("button", name="English")
    expect(english).to_be_in_viewport(ratio=1)
    english.click()
    expect(page.locator(".card-head")).to_contain_text(["Kelon Elemental"])
    expect(page.locator(".card-found-as")).to_contain_text("Élémentaire")
    page.goto(f"{bilingual.url}/altered/cards/{KELON}/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Kelon Elemental")
