import re

import pytest
from playwright.sync_api import expect

from tests.decks.building import KELON, starter
from tests.serving import Site
from tests.stand_ins import StandIn, unique

pytestmark = [pytest.mark.browser, pytest.mark.slow]

COSTS = {"ALT_CORE_B_AX_04_U_11": 0, "ALT_CORE_B_AX_04_U_12": 8, "ALT_CORE_B_AX_04_U_13": 9}


def test_a_pasted_link_ends_on_a_deck_whose_uniques_are_in_the_curve(device, tmp_path):
    with StandIn() as services, Site(tmp_path, workers=1, **services.environment) as site:
        for code, cost in COSTS.items():
            services.add_card(unique(code, cost=cost))
        cards = {**starter(), **dict.fromkeys(COSTS, 1)}
        del cards[KELON]
        link = services.add_deck(cards, name="Sparks", format="standard")

        page = device()
        page.goto(f"{site.url}/decks/altered-axiom/")
        curve = page.get_by_role("img", name="Cards by hand cost")
        assert not re.search(r"at (0|7\+)", curve.get_attribute("aria-label"))
        page.goto(f"{site.url}/decks/new/")
        page.get_by_text("Import a list, deck").click()
        page.get_by_label("Paste a list").fill(link)
        page.get_by_role("button", name="Import deck").click()

        expect(page.get_by_role("heading", level=1)).to_have_text("Sparks")
        expect(page.locator(".verdict h2")).to_have_text("Legal in Tournament")
        expect(curve).to_have_attribute("aria-label", re.compile(r"Cards: 1 at 0, .*, 2 at 7\+$"))
        uniques = page.locator(".line").filter(has_text="Unique")
        expect(uniques.locator(".cost")).to_have_text(["Cost 0", "Cost 8", "Cost 9"])
        picture = page.locator(".deck-grid img").first
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        uniques.first.get_by_role("link").click()
        expect(page.get_by_role("dialog")).to_contain_text("Draw a card")
