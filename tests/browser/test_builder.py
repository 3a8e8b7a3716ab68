import re

import pytest
from playwright.sync_api import expect

from tests.chromium import DESKTOP
from tests.decks.building import HERO, KELON, starter

pytestmark = pytest.mark.browser


def add(page, code):
    return page.locator(f'#pool [name=add][value="{code}"]')


def test_build_a_deck_break_it_follow_the_rule_and_mend_it(page):
    page.goto("/decks/new/")
    page.get_by_role("button", name="Start with Sierra & Oddball").click()
    add(page, KELON).wait_for()
    page.evaluate("window.neverReloaded = true")
    for code, quantity in starter().items():
        if code != HERO:
            add(page, code).click(click_count=quantity)
    counters = page.locator(".tallies")
    expect(counters).to_contain_text("40/40")
    expect(page.locator(".to-deck")).to_have_text("Legal")

    add(page, KELON).click()
    expect(counters).to_contain_text("41/40")
    page.locator(".to-deck").click()
    expect(page.locator(".line.flagged")).to_contain_text("Kelon Elemental")
    assert page.evaluate("window.neverReloaded")
    page.get_by_role("listitem").filter(has_text="4 cards named Kelon").get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("at most 3 cards of one name")

    page.go_back()
    expect(counters).to_contain_text("41/40")
    expect(page.locator(".verdict")).to_be_in_viewport()
    page.locator(f'#side [name=remove][value="{KELON}"]').click()
    expect(page.locator(".verdict h2")).to_have_text("Legal in Standard")


def test_the_builder_works_from_the_keyboard(device):
    page = device(DESKTOP)
    page.goto("/decks/new/")
    page.get_by_role("button", name="Start with Sierra & Oddball").press("Enter")
    page.wait_for_url("**/build/")
    page.keyboard.press("f")
    page.keyboard.type("foundry mechanic\n")
    expect(add(page, "ALT_CORE_B_AX_07_C")).to_be_focused()
    for key in ("+", "+", "+", "-", "ArrowRight", "Enter", "Enter", "u"):
        page.keyboard.press(key)
    expect(page.locator("#results [data-count]")).to_have_text(["2", "1"])
    expect(page.locator("#announcer")).to_contain_text("4 cards; the deck needs exactly 40.")
    page.keyboard.press("+")
    page.keyboard.press("d")
    expect(page.locator("#announcer")).to_contain_text("5 cards")
    expect(page.locator(".verdict a").first).to_be_focused()


def test_a_unique_is_added_by_hand_and_a_failed_tap_says_so(page):
    page.goto("/decks/altered-axiom/")
    page.get_by_role("button", name="Copy to edit").click()
    page.get_by_role("link", name="Build", exact=True).click()
    page.get_by_role("link", name="Add a Unique Kelon Elemental").click()
    page.get_by_label("Serial number").fill("123")
    page.get_by_role("button", name="Add to the deck").click()
    expect(page.locator(".tallies")).to_contain_text("Uniques 1/3")
    page.context.set_offline(True)
    add(page, KELON).click()
    expect(page.locator(".toasts")).to_contain_text("wasn't saved")


def test_pasting_and_mending_work_without_javascript(device):
    page = device(java_script_enabled=False)
    page.goto("/decks/new/")
    page.get_by_text("Import a list, deck").click()
    page.get_by_label("Paste a list").fill("Sierra & Oddball\n4x Kelon Elemental")
    page.get_by_role("button", name="Import deck").click()
    page.get_by_role("link", name="Fix deck").click()
    page.get_by_role("button", name="Accept").click()
    expect(page.locator(".verdict h2")).to_have_text("Legal in Standard")
    page.get_by_role("link", name="Build", exact=True).click()
    add(page, KELON).click()
    expect(page.locator(".tallies")).to_contain_text("41/40")


def test_playtest_cards_print_nine_to_a_sheet_at_real_size(device):
    page = device(DESKTOP)
    page.goto("/decks/altered-axiom/print/cards/")
    page.emulate_media(media="print")
    box = page.locator(".proxies .card").first.bounding_box()
    assert [round(box[side] / 96 * 25.4) for side in ("width", "height")] == [63, 88]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 5
    page.goto("/decks/altered-axiom/print/list/")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_only_cards_i_own_keeps_to_the_number_owned_and_undo_says_what_it_did(page):
    page.goto("/decks/altered-axiom/")
    page.get_by_role("button", name="I own this deck").click()
    expect(page.locator("#owned-total")).to_have_text("40")
    page.goto("/decks/new/")
    page.get_by_role("button", name="Start with Sierra & Oddball").click()
    page.get_by_role("button", name="Only cards I own").click()
    kelon = page.locator("#pool li").filter(has=page.locator(f'[data-count="{KELON}"]'))
    expect(kelon).to_contain_text("You own 3")
    add(page, KELON).click(click_count=4)
    expect(page.locator(".toasts")).to_contain_text("You own only 3")
    expect(kelon.locator(".stepper.full > b")).to_have_text("3")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".toasts")).to_contain_text("Undone: removed 1 Kelon Elemental.")
    page.get_by_role("link", name="Deck", exact=True).click()
    page.get_by_role("link", name="Build", exact=True).click()
    expect(page.get_by_role("button", name="Only cards I own", pressed=True)).to_be_visible()


def test_a_tile_shows_the_version_that_is_tapped(page):
    page.goto("/decks/new/")
    page.get_by_role("button", name="Start with Sierra & Oddball").click()
    tile = page.locator("#pool li").filter(has_text="Foundry Mechanic")
    face = tile.locator(".card:visible")
    expect(face).to_contain_text("Common")
    tile.get_by_role("button", name="Add one Foundry Mechanic (Rare)").click()
    expect(face).to_contain_text("Rare")
    expect(tile.locator("[data-count]")).to_have_text(["0", "1"])
    tile.get_by_role("radio", name="Show Foundry Mechanic", exact=True).check()
    expect(face).to_contain_text("Common")


def test_the_heading_follows_the_hero_and_its_undo(page):
    page.goto("/decks/new/")
    page.get_by_role("button", name="Start with Sierra & Oddball").click()
    page.get_by_role("radio", name="Heroes").check()
    page.get_by_role("button", name="Choose Kojo & Booda").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Kojo & Booda")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sierra & Oddball")


def test_the_smallest_phone_shows_the_tabs_the_counters_and_the_collections_cards(device):
    page = device({"width": 320, "height": 568})
    page.goto("/decks/new/")
    page.get_by_label("Format").last.select_option("tournament")
    page.get_by_role("button", name="Start with Sierra & Oddball").click()
    expect(page.locator(".tallies")).to_contain_text("/40–60")
    tabs = page.locator(".tabs a").all()
    assert len({tab.bounding_box()["y"] for tab in tabs}) == 1
    for part in (*tabs, *page.locator(".tallies > div").all()):
        expect(part).to_be_in_viewport(ratio=1)
    last, undo = page.locator(".tallies > div").last, page.get_by_role("button", name="Undo")
    assert last.bounding_box()["x"] + last.bounding_box()["width"] <= undo.bounding_box()["x"]
    page.goto("/decks/collection/")
    name, bar = page.locator(".card-head").first.bounding_box(), page.locator(".site-nav")
    assert name["y"] + name["height"] < bar.bounding_box()["y"]
