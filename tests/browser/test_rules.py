import re

import pytest
from playwright.sync_api import expect

from games import registry
from games.engine.scenarios import scenarios
from tests.chromium import DESKTOP

pytestmark = pytest.mark.browser


def test_a_question_is_answered_from_the_keyboard(device):
    page = device(DESKTOP)
    page.goto("/shards/glossary/")
    page.keyboard.press("/")
    page.keyboard.insert_text("can shields protect champions")
    best = page.get_by_role("option").first
    expect(best).to_contain_text("Shields cannot protect Champions")
    expect(best.locator("mark").first).to_have_text("Shields")
    page.keyboard.press("Escape")
    expect(best).to_be_hidden()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/shards/rules/faq.shield-champions/$"))


def test_the_search_page_answers_on_a_phones_first_screen_as_you_type(page):
    page.goto("/search/")
    page.get_by_label("Your search").fill("can shields protect champions")
    expect(page.locator(".answer .prose")).to_contain_text("of no use")
    expect(page.locator(".answer .prose")).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(re.compile("q=can"))
    page.keyboard.press("ArrowDown")
    expect(page.locator(".answer h2 a")).to_be_focused()


def test_a_term_opens_on_tap_and_leads_to_its_rule(device):
    page = device(has_touch=True)
    page.goto("/altered/rules/win.arena/")
    page.locator("[data-term=Dusk]").tap()
    expect(page.locator(".definition")).to_contain_text("The fourth phase")
    expect(page.locator(".definition")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Read the rule").tap()
    expect(page).to_have_url(re.compile("/day.dusk/$"))


def test_a_term_that_was_swapped_in_opens_on_hover_and_on_focus(device):
    page = device(DESKTOP)
    page.goto("/search/?game=altered")
    page.get_by_label("Your search").fill("sudden death")
    term, definition = page.locator(".answer [data-term=Dusk]"), page.locator(".definition")
    term.hover()
    expect(definition).to_contain_text("The fourth phase")
    page.mouse.move(0, 0)
    expect(definition).to_be_hidden()
    term.focus()
    expect(definition).to_be_visible()
    page.keyboard.press("Escape")
    expect(definition).to_be_hidden()


def test_the_contents_follow_the_reader(device):
    page = device(DESKTOP)
    page.goto("/altered/rules/")
    page.locator("[id='keyword.tough']").evaluate("rule => rule.scrollIntoView()")
    current = page.locator(".contents [aria-current]")
    expect(current).to_have_attribute("href", "#keyword.tough")
    expect(current).to_be_in_viewport()


def test_a_scenario_plays_in_its_rules_page(page):
    scenario = next(iter(scenarios("troopers").values()))
    page.goto(f"/troopers/rules/{scenario.rules[0]}/")
    address, link = page.url, page.locator(f"a[hx-get$='/{scenario.id}/']")
    link.click()
    expect(link).to_have_count(0)
    expect(page.locator(".scenario").first.get_by_role("button").first).to_be_visible()
    assert page.url == address


@pytest.mark.parametrize("slug", registry.slugs())
def test_a_quick_reference_prints_on_one_sheet(page, slug):
    page.goto(f"/{slug}/reference/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
