import re

import pytest
from playwright.sync_api import expect

VIBRATIONS = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"
# Records each poll as it is asked for, and answers at once that nothing has changed.
COUNT_POLLS = """() => {
  window.polls = [];
  window.fetch = async (address) => (polls.push(address), new Response(null, { status: 204 }));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def counter(page, slot):
    return page.locator(f'[data-counter="{slot}"]')


def host(page, game):
    page.goto("/tables/")
    page.locator(f"button[value={game}]").click()
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Name").blur()
    return page.url


def join(page, url):
    page.goto("/tables/")
    page.get_by_label("Join a table by its code").fill(url.split("/")[-2].lower())
    button(page, "Join").click()
    page.get_by_label("Your name").fill("Bo")
    button(page, "Join the lobby").click()
    expect(page.get_by_text("Waiting for the host to start")).to_be_visible()


def start(page):
    button(page, "Start the match").click()
    expect(page.locator("#match")).to_be_visible()


def freeze(page):
    """From here on, the page's time moves only when the test says so."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)


@pytest.fixture
def pair(device):
    def sit_down(game):
        ada, bo = device(), device()
        join(bo, host(ada, game))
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


def test_a_wrong_device_clock_changes_nothing(page):
    page.clock.install(time="2001-01-01T00:00:00Z")
    host(page, "tbdtcg")
    page.get_by_label("Turn length", exact=True).select_option("60:00")
    start(page)
    nearly_an_hour = re.compile(r"^(60:00|5\d:\d\d)$")
    expect(page.locator("[data-time]")).to_have_text(nearly_an_hour)
    page.context.set_offline(True)
    page.clock.set_system_time("2040-01-01T00:00:00Z")
    page.clock.run_for(2000)
    expect(page.locator("[data-time]")).to_have_text(nearly_an_hour)


def test_the_clock_ticks_into_the_bank_and_the_penalty_with_alerts(page):
    page.clock.install()
    page.add_init_script(VIBRATIONS)
    host(page, "tbdtcg")
    for setting in ("Turn length", "Time bank"):
        page.get_by_label(setting, exact=True).select_option("10:00")
    start(page)
    page.context.set_offline(True)
    expect(page.locator("#pending")).to_be_visible()
    page.evaluate("buzzes.length = 0")
    page.clock.fast_forward("10:00")
    expect(page.locator("#face").get_by_text("Time bank")).to_be_visible()
    page.clock.fast_forward("20:00")
    expect(page.locator("#penalty-1")).to_be_visible()
    expect(page.locator("#penalty-1")).to_contain_text("Ada owes Decktrim 1")
    assert page.evaluate("buzzes.length") == 2
    button(page, "Alerts").click()
    page.clock.fast_forward("10:00")
    expect(page.locator("#penalty-1")).to_contain_text("Ada owes Decktrim 2")
    assert page.evaluate("buzzes.length") == 2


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
