"""A second tap or key press never does on the board what the first didn't mean."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_play import LAPTOP, OPTIONS, act, choose, start
from tests.chromium import PHONE

pytestmark = pytest.mark.browser
screens = pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
# Taps from inside the page, where the test's own slowness can't stretch the gap.
AGAIN = """([x, y, gap]) => new Promise((done) => {
    document.addEventListener("htmx:afterSettle", () => setTimeout(() => {
        const under = document.elementFromPoint(x, y);
        const where = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
        window.asked = 0;
        document.addEventListener("htmx:beforeRequest", () => window.asked++);
        under.dispatchEvent(new MouseEvent("click", where));
        done(under.closest("a, button")?.textContent ?? "");
    }, gap), { once: true });
})"""
STEADILY = """async ([x, y, taps]) => {
    const where = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
    const hit = [];
    for (let tap = 0; tap < taps; tap++) {
        const under = document.elementFromPoint(x, y);
        hit.push(under.closest("a, button")?.textContent.trim() ?? "");
        under.dispatchEvent(new MouseEvent("click", where));
        do await new Promise((done) => setTimeout(done, 20));
        while (document.querySelector(".htmx-request, .htmx-settling"));
        await new Promise((done) => setTimeout(done, 200));
    }
    return hit;
}"""
PRESS_AGAIN = """(key) => { window.pressed = new Promise((done) => {
    document.addEventListener("htmx:afterSettle", () => setTimeout(() => {
        window.asked = 0;
        document.addEventListener("htmx:beforeRequest", () => window.asked++);
        const press = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
        done(!document.activeElement.dispatchEvent(press));
    }, 100), { once: true });
}) }"""


def middle(control):
    box = control.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def double_tap(page, spot):
    """Gives the words on what the second tap hit, which lands just after the board has changed."""
    page.wait_for_function("() => !document.querySelector('#match [aria-disabled]')")
    page.evaluate(f"(at) => {{ window.second = ({AGAIN})(at) }}", [*spot, 100])
    page.mouse.click(*spot)
    return page.evaluate("window.second")


def up_to_the_last_move_before_the_curtain(page):
    start(page, "altered", ["human", "human"])
    act(page, page.locator("#reveal").click)
    for _ in range(2):
        choose(page, -1)


def up_to_the_action_phase(page):
    """In round 2, with no Time Token left, so that nothing is asked before round 3's."""
    start(page, "troopers", ["human"])
    for _ in range(4):
        choose(page, -1)
    expect(page.locator(".round")).to_have_text("Round 2")
    return page.get_by_role("button", name="End the Action Phase")


def test_a_double_tap_on_the_last_move_does_not_lift_the_curtain(device):
    page = device(reduced_motion="reduce")
    up_to_the_last_move_before_the_curtain(page)
    page.locator(".offered > .mini").last.press("Enter")
    hit = double_tap(page, middle(page.locator(".picked .primary")))
    assert "show my cards" in hit
    assert page.evaluate("window.asked") == 0
    act(page, page.locator("#reveal").click)
    expect(page.locator(".offered")).to_have_count(6)


def test_a_double_tap_ends_one_action_phase(device):
    page = device(reduced_motion="reduce")
    end = up_to_the_action_phase(page)
    hit = double_tap(page, middle(end))
    assert "End the Action Phase" in hit
    assert page.evaluate("window.asked") == 0
    expect(page.locator(".round")).to_have_text("Round 3")
    step = page.locator("output").text_content()
    act(page, end.click)
    expect(page.locator("output")).not_to_have_text(step)


@screens
def test_steady_taps_each_take_a_step(device, screen):
    page = device(screen, reduced_motion="reduce")
    start(page, "altered", ["bot", "bot"])
    assert set(page.evaluate(STEADILY, [*middle(page.locator("#go-step")), 14])) == {"Next step"}
    expect(page.locator("output")).to_have_text("14/14")


@screens
def test_steady_taps_stop_at_a_choice(device, screen):
    page = device(screen, reduced_motion="reduce")
    page.goto("/play/guide/altered/")
    page.get_by_role("button", name="Begin").click()
    hit = page.evaluate(STEADILY, [*middle(page.locator("#go-step")), 10])
    expect(page.locator(".offered")).to_have_count(6)
    steps = hit.count("Next step")
    expect(page.locator("output")).to_have_text(f"{steps}/{steps}")
    assert 1 < steps < 8


def test_steady_taps_go_through_an_example_and_do_not_start_it_again(page):
    page.goto("/play/watch/shards/heroic/")
    hit = page.evaluate(STEADILY, [*middle(page.get_by_role("button", name="Next step")), 10])
    assert hit[-3:] == ["From the start"] * 3
    expect(page.get_by_role("button", name="From the start")).to_be_visible()


def test_a_key_pressed_twice_ends_one_action_phase(device):
    page = device(LAPTOP)
    end = up_to_the_action_phase(page)
    key = end.locator("kbd").inner_text()
    page.evaluate(PRESS_AGAIN, key)
    page.keyboard.press(key)
    page.evaluate("window.pressed")
    assert page.locator(f'.options > [data-key="{key}"]').count()
    assert page.evaluate("window.asked") == 0
    page.wait_for_timeout(700)
    act(page, lambda: page.keyboard.press(key))


def test_enter_pressed_twice_does_not_lift_the_curtain(device):
    page = device(LAPTOP)
    up_to_the_last_move_before_the_curtain(page)
    act(page, lambda: page.locator(OPTIONS).last.press("Enter"))
    expect(page.get_by_role("heading", name="Pass the device")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("#reveal")).to_be_focused()
    act(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".offered")).to_have_count(6)


def test_a_double_tap_takes_only_the_option_that_was_meant(device):
    page = device(reduced_motion="reduce")
    start(page, "shards", ["human", "bot"])
    play_all = page.get_by_role("button", name="Play all my cards")
    while not play_all.count():
        choose(page, 0)
    end = page.get_by_role("button", name="End the Play phase")
    assert double_tap(page, middle(play_all))
    assert page.evaluate("window.asked") == 0
    expect(page.locator(".sentence")).to_contain_text("Player 1 plays")
    act(page, end.click)
