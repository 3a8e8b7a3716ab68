"""What every page shares: the guard on taps, attempt keys, popups and times."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# A button that is redrawn after each tap, reading as the next of `labels`.
BUTTON = """([labels, delay, once]) => {
    window.taken = [];
    const main = document.querySelector("main");
    const draw = () => {
        const button = Object.assign(document.createElement("button"), {className: "button"});
        button.textContent = labels[Math.min(taken.length, labels.length - 1)];
        if (once) button.dataset.once = taken.length;
        button.onclick = () => { taken.push(button.textContent); setTimeout(draw, delay); };
        main.replaceChildren(button);
    };
    draw();
}"""


def tap_in_place(page, labels, pauses, delay=0, once=False):
    """The labels that the taps reached. The page's clock moves only between them."""
    page.clock.install(time=0)
    page.goto("/account/")
    page.clock.pause_at(3600)
    page.evaluate(BUTTON, [labels, delay, once])
    box = page.locator("main button").bounding_box()
    for pause in (*pauses, 0):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        page.clock.run_for(pause)
    return page.evaluate("taken")


@pytest.mark.parametrize("pause", [100, 500])
def test_a_double_tap_does_not_hit_what_takes_the_buttons_place(page, pause):
    assert tap_in_place(page, ["End turn", "Show my cards"], [pause]) == ["End turn"]


def test_a_tap_after_a_pause_does(page):
    labels = ["End turn", "Show my cards"]
    assert tap_in_place(page, labels, [700]) == labels


def test_the_pause_counts_from_a_slow_answer(page):
    assert tap_in_place(page, ["End turn", "Show my cards"], [2100], delay=2000) == ["End turn"]


def test_quick_taps_on_a_button_that_stays_all_count(page):
    assert tap_in_place(page, ["Add one"], [80] * 4) == ["Add one"] * 5


def test_a_button_that_returns_with_a_new_meaning_is_guarded(page):
    assert tap_in_place(page, ["End the phase"], [200], once=True) == ["End the phase"]


def test_steady_taps_stop_at_a_choice(page):
    taken = tap_in_place(page, ["Next step"] * 3 + ["Pass"], [900] * 6)
    assert taken == ["Next step"] * 3
    expect(page.get_by_text("The button under your finger has changed")).to_be_visible()


def test_a_form_is_one_attempt_until_its_answer_has_been_seen(page):
    def decks():
        return page.request.get("/api/v1/decks/").json()["count"]

    page.goto("/decks/altered-axiom/")
    copy = page.get_by_role("button", name="Copy to edit")
    twice = """async (button) => { for (const _ of [1, 2]) await fetch(button.formAction,
        {method: "POST", body: new FormData(button.form)}); }"""
    copy.evaluate(twice)
    assert decks() == 1
    with page.expect_navigation():
        copy.click()
    assert decks() == 1
    page.go_back()
    with page.expect_navigation():
        copy.click()
    assert decks() == 2


def test_popups_open_and_close_in_a_browser_without_popovers(page):
    page.add_init_script("delete HTMLElement.prototype.showPopover")
    page.goto("/account/")
    page.locator("main").evaluate(
        """main => main.innerHTML = `<button popovertarget="help">Open</button>
            <div id="help" class="stack" popover>Some help</div>`"""
    )
    popup = page.locator("#help")
    expect(popup).to_be_hidden()
    for close in (lambda: page.mouse.click(5, 600), lambda: page.keyboard.press("Escape")):
        page.get_by_role("button", name="Open").click()
        expect(popup).to_be_visible()
        expect(popup).to_have_attribute("data-open", "")
        close()
        expect(popup).to_be_hidden()


def test_times_are_shown_in_the_readers_zone(device):
    page = device(timezone_id="Asia/Kolkata")
    page.goto("/decks/altered-axiom/")
    page.get_by_role("button", name="Copy to edit").click()
    page.get_by_role("link", name="Build", exact=True).click()
    with page.expect_response("**/tap/"):
        page.get_by_role("button", name="Add one").first.click()
    page.get_by_label("More actions").click()
    page.get_by_role("link", name="History").click()
    time = page.locator("time[data-local=minute]").first
    moment = datetime.fromisoformat(time.get_attribute("datetime"))
    expect(time).to_contain_text(f"{moment.astimezone(ZoneInfo('Asia/Kolkata')):%Y, %H:%M}")
