import pytest
from playwright.sync_api import expect

from tests.chromium import PHONE
from tests.serving import Site
from tests.stand_ins import StandIn, unique

pytestmark = pytest.mark.browser
MINE = "/altered/cards/ALT_CORE_B_AX_04_U_777/"
PLACES = "cards => cards.map((card) => JSON.stringify(card.getBoundingClientRect()))"


@pytest.fixture(scope="module")
def online(tmp_path_factory):
    folder = tmp_path_factory.mktemp("online")
    with StandIn() as services, Site(folder, 1, **services.environment) as site:
        yield site, services


def test_a_unique_is_entered_on_a_phone_with_the_palette_and_a_preview(page):
    page.goto(MINE)
    page.get_by_role("link", name="Enter this card").click()
    page.get_by_label("Axiom").check()
    for label in ("Hand cost", "Reserve cost", "Forest", "Mountain", "Water"):
        page.get_by_role("spinbutton", name=label).fill("3")
    page.get_by_role("button", name="On entering play").click()
    page.get_by_label("Add a keyword").select_option("[Sabotage]")
    expect(page.get_by_label("Abilities")).to_have_value("{J} [Sabotage] ")
    expect(page.locator(".preview .card-text a.term")).to_have_text("Sabotage")
    page.get_by_role("button", name="Save card").click()
    expect(page.locator(".large-card")).to_contain_text("Entered by a player")


def test_art_moves_nothing_and_a_missing_picture_leaves_the_drawn_face(browser, online):
    site, services = online
    services.missing_art.add("AX_04_C")
    with browser.new_context(base_url=site.url, viewport=PHONE) as context:
        page, waiting = context.new_page(), []
        page.route("**/*.webp", lambda route: waiting.append(route))
        page.goto("/altered/cards/?q=f:axiom+t:character+cost<=3", wait_until="domcontentloaded")
        cards = page.locator(".card.pictured")
        expect(cards.first).to_have_css("position", "relative")
        before = cards.evaluate_all(PLACES)
        page.unroute("**/*.webp")
        expect(page.locator('img[src*="AX_04_C"]')).to_be_hidden()
        expect(cards.first.locator("img")).not_to_have_js_property("naturalWidth", 0)
        assert waiting
        assert cards.evaluate_all(PLACES) == before


def test_an_unknown_uniques_page_looks_it_up(browser, online):
    site, services = online
    services.add_card(unique("ALT_CORE_B_AX_04_U_777", cost=7))
    with browser.new_context(base_url=site.url, viewport=PHONE) as context:
        page = context.new_page()
        page.goto(MINE)
        expect(page.locator(".large-card .cost").first).to_contain_text("7")


def test_a_definition_opens_and_closes_as_on_safari_16(device):
    """It has no popovers, and sends no click for a tap on the page's background."""
    page = device(has_touch=True)
    page.add_init_script("delete HTMLElement.prototype.showPopover")
    page.goto("/altered/rules/day.night/")
    page.locator("a.term").first.tap()
    expect(page.locator("#definition")).to_be_in_viewport()
    page.locator("h1").dispatch_event("pointerup")
    expect(page.locator("#definition")).to_be_hidden()
