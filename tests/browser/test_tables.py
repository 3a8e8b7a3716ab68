import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import button, counter, host, join, start

pytestmark = pytest.mark.browser

WITHOUT_POPOVERS = """
  for (const name of ["showPopover", "togglePopover"]) delete HTMLElement.prototype[name];
"""
# Records each poll as it is asked for, and answers at once that nothing has changed.
COUNT_POLLS = """() => {
  window.polls = [];
  window.fetch = async (address) => (polls.push(address), new Response(null, { status: 204 }));
}"""


def freeze(page):
    """From here on, the page's time moves only when the test says so."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)


@pytest.fixture
def pair(device):
    def sit_down(game):
        ada, bo = device(), device()
        join(bo, host(ada, game))
        # The new row moves what is below it, so a tap aimed before it came would miss.
        expect(ada.locator("#announcer")).to_contain_text("Bo")
        return ada, bo

    return sit_down


def test_a_match_opens_at_its_clock_however_far_the_lobby_was_scrolled(pair):
    ada, bo = pair("tbdtcg")
    for page in (ada, bo):
        page.locator(".site-footer").scroll_into_view_if_needed()
    start(ada)
    for page in (ada, bo):
        expect(page.locator("#face")).to_be_in_viewport(ratio=1)


def test_two_devices_share_a_timed_match(pair):
    ada, bo = pair("tbdtcg")
    bo.get_by_label("Select Leader").select_option("Caretaker Regent")
    expect(ada.locator("#seat-2 select")).to_have_value("Caretaker Regent")
    ada.get_by_label("Turn length", exact=True).select_option("10:00")
    expect(bo.locator("#chosen")).to_contain_text("10:00")
    start(ada)
    expect(bo.locator("#face")).to_contain_text(re.compile("Ada's turn.*when they pass", re.S))

    ada.locator("#face").dblclick()
    expect(bo.locator("#face")).to_contain_text("Your turn")
    button(bo, "Bo: Legitimacy −1").click()
    expect(counter(ada, "legitimacy:2")).to_have_text("25")
    expect(ada.locator("#log li", has_text="passes")).to_have_count(1)
    ada.locator("#undo").click()
    expect(counter(bo, "legitimacy:2")).to_have_text("26")

    button(bo, "Pause").click()
    expect(ada.locator("#face")).to_contain_text("Match is paused")
    button(ada, "Rules").click()
    expect(ada.locator("#reference")).to_contain_text("An Engagement")
    ada.keyboard.press("Escape")
    button(bo, "Leave").click()
    bo.locator("#face").click(position={"x": 30, "y": 30}, force=True)
    expect(bo.locator("#leave")).to_be_hidden()
    button(bo, "Leave").click()
    expect(bo.get_by_text("Leave the match?")).to_be_visible()
    button(bo, "Yes, leave").click()
    expect(ada.get_by_text("Ada wins")).to_be_visible()
    expect(ada.locator("#log")).not_to_contain_text("Resumed")


def test_a_device_that_drops_off_catches_up_and_loses_no_tap(pair):
    ada, bo = pair("shards")
    start(ada)
    expect(counter(bo, "health:2")).to_have_text("50")
    bo.context.set_offline(True)
    button(bo, "Bo: Health −5").click(click_count=3)
    expect(bo.locator("#pending")).to_contain_text("No connection. Trying again. 3 taps are")
    expect(counter(bo, "health:2")).to_have_attribute("data-pending", "−15")
    button(ada, "Bo: Health −1").click()
    expect(counter(ada, "health:2")).to_have_text("49")
    bo.context.set_offline(False)
    for page in (ada, bo):
        expect(counter(page, "health:2")).to_have_text("34")
        expect(page.locator("#pending")).to_be_hidden()


def test_taps_whose_answers_were_lost_outlive_a_reload_and_count_once(page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host(page, "shards")
    start(page)
    page.route("**/tap/", lose_the_answer)
    button(page, "Ada: Health −5").click()
    button(page, "Ada: Health −1").click()
    expect(counter(page, "health:1")).to_have_text("45")
    page.reload()
    expect(page.locator("#pending")).to_contain_text("2 taps are waiting")
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator("#pending")).to_be_hidden()
    expect(counter(page, "health:1")).to_have_text("44")


def test_polls_are_quick_in_play_slow_when_hidden_or_idle_and_immediate_on_return(page):
    def polls_in(seconds):
        page.evaluate("polls.length = 0")
        for _ in range(seconds * 5):
            page.clock.run_for(200)
        return page.evaluate("polls.length")

    def set_hidden(hidden):
        page.evaluate(
            """(value) => {
              polls.length = 0;
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    page.clock.install()
    host(page, "shards")
    start(page)
    page.evaluate(COUNT_POLLS)
    page.wait_for_function("() => polls.length")
    freeze(page)
    assert 9 <= polls_in(6) <= 11
    set_hidden(True)
    assert 1 <= polls_in(6) <= 2
    set_hidden(False)
    assert page.evaluate("polls.length") == 1
    page.clock.fast_forward("16:00")
    assert 1 <= polls_in(6) <= 2


def test_the_dusk_calculator_keeps_its_entries_and_moves_the_markers_for_both(pair):
    ada, bo = pair("altered")
    start(ada)
    forest = bo.get_by_role("group", name="Bo's Hero").get_by_label("Forest")
    forest.fill("3")
    button(ada, "Next step").click()
    expect(bo.locator("[aria-current=step]")).to_contain_text("Afternoon")
    expect(forest).to_be_focused()
    expect(bo.get_by_text("Bo's Hero advances: Forest 3 to 0.")).to_be_visible()
    button(bo, "Move the markers").click()
    expect(counter(ada, "hero:2")).to_have_text("1")
    expect(forest).to_have_value("")
    button(ada, "Mountain, then Forest and Water").click()
    expect(bo.get_by_text("Bo's Hero stays: Mountain 0 to 0.")).to_be_visible()


def total(page, whose, terrain):
    return page.get_by_role("group", name=whose).get_by_label(terrain)


def test_two_phones_fill_in_one_dusk_which_outlives_a_reload_and_an_undo(pair):
    ada, bo = pair("altered")
    start(ada)
    total(ada, "Ada's Hero", "Forest").press_sequentially("12")
    total(bo, "Bo's Hero", "Forest").press_sequentially("3")
    bo.reload()
    for page in (ada, bo):
        expect(total(page, "Ada's Hero", "Forest")).to_have_value("12")
        expect(total(page, "Bo's Hero", "Forest")).to_have_value("3")
        expect(page.get_by_text("Ada's Hero advances: Forest 12 to 3.")).to_be_visible()
    button(bo, "Move the markers").click()
    expect(counter(ada, "hero:1")).to_have_text("1")
    expect(total(ada, "Ada's Hero", "Forest")).to_have_value("")  # though it has the focus
    bo.locator("#undo").click()
    expect(total(ada, "Ada's Hero", "Forest")).to_have_value("12")
    expect(counter(ada, "hero:1")).to_have_text("0")


def test_a_takeover_asks_first_and_the_holder_takes_the_seat_back(pair, device):
    (ada, bo), third = pair("shards"), device()
    start(ada)
    third.goto(ada.url)
    third.get_by_role("button", name="I am Bo").click()
    button(third, "Cancel").click()
    third.get_by_role("button", name="I am Bo").click()
    button(third, "Take over").click()
    expect(bo.get_by_role("alert").first).to_contain_text("Another phone has taken over your seat")
    button(bo, "Take it back").click()
    expect(bo.locator("#seat-2").get_by_text("You", exact=True)).to_be_visible()
    expect(third.locator("#lost-seat")).to_be_visible()


def test_a_shared_win_is_recorded_from_the_popup(page):
    host(page, "shifters")
    for number in (2, 3):
        button(page, "Add a player on this device").click()
        expect(page.locator(f"#seat-{number}")).to_be_visible()
    start(page)
    button(page, "Record the result").click()
    for name in ("Ada", "Player 3"):
        page.get_by_role("checkbox", name=name).check()
    button(page, "Save result").click()
    expect(page.get_by_role("heading", name="Ada and Player 3 win")).to_be_in_viewport()


def test_a_popup_stays_open_through_a_change_in_a_browser_without_popovers(device):
    ada, bo = device(), device()
    bo.add_init_script(WITHOUT_POPOVERS)
    join(bo, host(ada, "shards"))
    start(ada)
    expect(bo.locator("#match")).to_be_visible()
    button(bo, "Leave").click()
    button(ada, "Bo: Health −1").click()
    expect(counter(bo, "health:2")).to_have_text("49")
    expect(bo.locator("#leave[data-open]")).to_be_visible()


@pytest.mark.parametrize("gap", [100, 450])
def test_a_double_tap_passes_once_and_quick_taps_on_plus_all_count(page, gap):
    def tap(control, times):
        control.click(trial=True)
        box = control.bounding_box()
        for _ in range(times):
            page.mouse.click(box["x"] + 20, box["y"] + 20)
            page.wait_for_timeout(gap)

    host(page, "shifters")
    start(page)
    tap(button(page, "Pass the turn"), 2)
    tap(button(page, "Ada: Completed Shifts +1"), 4)
    expect(counter(page, "completed:1")).to_have_text("4")
    expect(page.locator("#log li", has_text="passes")).to_have_count(1)
