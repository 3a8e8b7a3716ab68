"""The board fits its screens, is played by touch, and tells what the other side did."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_play import LAPTOP, act, choose, start
from tests.games.playing import games_with_engines

pytestmark = pytest.mark.browser
PHONE = {"width": 390, "height": 720}
SMALL_PHONE, ON_ITS_SIDE = {"width": 375, "height": 553}, {"width": 844, "height": 340}
SCROLLING = """() => [document.documentElement, document.querySelector(".felt")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
    .map((box) => box.className)"""
# Each option must be on show, or said to be folded away; unfolded, a finger must land on it.
OUT_OF_REACH = """() => {
    const options = [...document.querySelectorAll(".options button:not(.twin)")];
    const unfold = document.getElementById("unfold");
    const isMissed = (button) => {
        button.scrollIntoView({ block: "center" });
        const { x, y, width, height } = button.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        return height < 32 || !button.contains(hit);
    };
    if (options.some((option) => !option.offsetHeight)) {
        const isCounted = unfold.textContent.includes(`All ${options.length} `);
        if (isMissed(unfold) || !isCounted) return ["the rest"];
        unfold.click();
    }
    const strides = [...document.querySelectorAll(".strides button")];
    const missed = [...options, ...strides].filter(isMissed).map((each) => each.innerText);
    if (unfold?.ariaExpanded === "true") unfold.click();
    return missed;
}"""


def at_each(page, screens, check):
    for screen in screens:
        page.set_viewport_size(screen)
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert page.evaluate(check) == [], (screen, page.locator(".dock").inner_text())


@pytest.mark.parametrize("game", games_with_engines())
def test_the_table_fits_and_every_option_is_in_reach(device, game):
    page = device(PHONE, reduced_motion="reduce")
    start(page, game, ["human"] if game == "troopers" else ["human", "bot"])
    for choices in ((), (0, 0, 0), (-1, 0, 0, 0)):
        for place in choices:
            choose(page, place)
        at_each(page, (SMALL_PHONE, ON_ITS_SIDE), OUT_OF_REACH)
        at_each(page, (LAPTOP, PHONE), SCROLLING)


def test_the_shifters_guide_goes_on_at_the_small_sizes(device):
    page = device(SMALL_PHONE, reduced_motion="reduce")
    page.add_init_script("localStorage.telling = 'off'")
    page.goto("/play/guide/shifters/")
    page.get_by_role("button", name="Begin").click()
    expect(page.locator(".coach")).to_be_visible()
    while not page.locator(".round").count():
        at_each(page, (SMALL_PHONE, ON_ITS_SIDE), OUT_OF_REACH)
        way_on = page.locator(".options button, #go-choice").first
        act(page, lambda way_on=way_on: way_on.evaluate("it => it.click()"))


def test_a_crowded_table_of_four_does_not_scroll_on_a_laptop(device):
    page = device(LAPTOP, reduced_motion="reduce")
    page.goto("/play/?game=shifters")
    page.get_by_label("Seats").select_option("4")
    expect(page.locator(".seat-fields")).to_have_count(4)
    page.locator('[name="player0"]').select_option("bot")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Seed").fill("2")
    page.get_by_role("button", name="Start the match").click()
    act(page, page.get_by_role("button", name="To end").click)
    assert page.locator(".map .token").count() > 12
    assert page.evaluate(SCROLLING) == []


def up_to_a_character_to_play(page, **given):
    start(page, "altered", ["human", "bot"], **given)
    while not page.locator('.options [data-to*="|"]').count():
        choose(page, -1)
        page.keyboard.press("Escape")
    ref = page.locator('.options [data-to*="|"]').first.get_attribute("data-for")
    return page.locator(f'[data-ref="{ref}"] > .mini')


def test_a_picked_card_lights_its_places_and_goes_to_the_one_that_is_tapped(device):
    page = device(PHONE, has_touch=True, reduced_motion="reduce")
    card = up_to_a_character_to_play(page)
    for part in (".facing .total", ".track-zone .token", '[data-place="zone:hand:0"] .mini'):
        for each in page.locator(part).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    name = card.locator("strong").inner_text()
    expect(page.locator(".lit")).to_have_count(0)
    card.tap()
    expect(page.locator(".lit")).to_have_count(2)
    page.get_by_role("button", name="Put it back").tap()
    expect(page.locator(".lit")).to_have_count(0)
    card.tap()
    act(page, page.locator('[data-place="zone:companion_expedition:0"] .drop').tap)
    expect(page.locator(".log")).to_contain_text(f"plays {name} from hand into the Companion")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_other_sides_moves_and_dusk_are_told_in_order_and_can_be_skipped(device, motion):
    page = device(PHONE, reduced_motion=motion)
    up_to_a_character_to_play(page, telling="on")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Object.assign(window, { flights: 0, told: [] });
        Element.prototype.animate = function (...given) {
            flights++;
            return animate.apply(this, given);
        };
        new MutationObserver(() => {
            const phase = document.querySelector(".phases [aria-current]").textContent;
            const beat = document.querySelector(".telling:not([hidden]) li p")?.textContent;
            if (beat && beat !== told.at(-1)?.[1]) told.push([phase, beat]);
            if (beat && phase === "Dusk") document.querySelector('[data-tell="skip"]').click();
        }).observe(document.body, { childList: true, subtree: true });
    }""")
    choose(page, -1)
    page.wait_for_function("() => told.at(-1)?.[0] === 'Dusk'")
    expect(page.locator("#prompt")).to_be_visible()
    expect(page.locator('[aria-current="step"]')).to_have_text("Morning")
    beats = [beat for _, beat in page.evaluate("told")]
    assert beats[0].startswith("Player 1 passes")
    assert any(beat.startswith("Bot p") for beat in beats[1:-1])
    assert (page.evaluate("flights") > 0) == (motion == "no-preference")


def test_an_example_scrolls_into_view_on_a_phone(device):
    page = device(PHONE)
    page.goto("/altered/rules/day.dusk/")
    example = page.locator(".scenario > a").last
    example.evaluate("it => { it.scrollIntoView({ block: 'end' }); it.click(); }")
    expect(page.locator(".watch .track-zone")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Next step")).to_be_in_viewport(ratio=1)
