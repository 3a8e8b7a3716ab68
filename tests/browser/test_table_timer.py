import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.tables import button, host, join, start

pytestmark = pytest.mark.browser

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_0 like Mac OS X) Version/16.0 Safari/604.1"
VIBRATIONS = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"
# Holds back the next answer that brings a board, until `deliver()`. With `stall`, nothing else
# gets through meanwhile, so that the late board is the first that the page hears of the change.
HOLD_A_BOARD = """(stall) => {
  const fetch = window.fetch;
  let holding = false, held = false;
  window.fetch = async (address) => {
    if (holding && stall) throw new TypeError("No signal");
    const answer = await fetch(address);
    if (answer.status !== 200 || held) return answer;
    held = holding = true;
    await new Promise((resolve) => (window.deliver = resolve));
    holding = false;
    return answer;
  };
}"""
# When the turn will end, by this machine's clock, as the ring draws it at its next tick.
DEADLINE = """() => new Promise((resolve) => {
  const ring = document.querySelector("[data-ring]");
  new MutationObserver(() => {
    const left = parseFloat(ring.getAttribute("stroke-dasharray")) * clock.dataset.length;
    resolve(Date.now() + left);
  }).observe(ring, { attributes: true });
})"""
# Makes the server's clock seem to be that much further on.
SKIP_AHEAD = """(ms) => {
  const fetch = (window.realFetch ??= window.fetch);
  window.fetch = async (address) => {
    const { status, headers } = await fetch(address);
    if (status !== 204) return new Response(null, { status: 204 });
    const later = +headers.get("Table-Time") + ms;
    return new Response(null, { status, headers: { "Table-Time": later } });
  };
}"""


def timed(page, **settings):
    for name, value in {"Turn length": "10:00", **settings}.items():
        page.get_by_label(name, exact=True).select_option(value)
    start(page)


@pytest.fixture
def pair(device):
    ada, bo = device(), device()
    join(bo, host(ada, "tbdtcg"))
    expect(ada.locator("#announcer")).to_contain_text("Bo")
    timed(ada)
    expect(bo.locator("#face")).to_be_visible()
    return ada, bo


def apart(*pages):
    """How far the pages differ on when the turn ends, in milliseconds."""
    first, second = (page.evaluate(DEADLINE) for page in pages)
    return abs(first - second)


def test_phones_agree_after_an_answer_that_is_four_seconds_late(pair):
    ada, bo = pair
    bo.evaluate(HOLD_A_BOARD, True)
    ada.locator("#face").click()
    bo.wait_for_function("() => window.deliver")
    time.sleep(4)
    bo.evaluate("deliver()")
    expect(bo.locator("#face")).to_contain_text("Your turn")
    assert apart(ada, bo) < 500


def test_a_late_answer_is_overtaken_and_changes_nothing_when_it_comes(pair):
    ada, bo = pair
    bo.evaluate(HOLD_A_BOARD, False)
    ada.locator("#face").click()
    bo.wait_for_function("() => window.deliver")
    expect(bo.locator("#face")).to_contain_text("Your turn")
    ada.locator("#face").click()
    expect(bo.locator("#face")).to_contain_text(re.compile("Ada's turn.*Round 2", re.S))
    bo.evaluate("deliver()")
    assert apart(ada, bo) < 500
    assert "Ada's turn" in bo.locator("#face").inner_text()


def test_an_answer_with_no_change_corrects_a_clock_that_stood_still(pair):
    ada, bo = pair
    bo.evaluate("""() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() - 900;
    }""")  # too short a sleep for the page to notice and ask for a board
    for _ in range(2):
        with bo.expect_response(lambda answer: answer.status == 204):
            pass
    assert apart(ada, bo) < 500


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (1, 3, 0, 2)])
def test_the_order_and_lateness_of_answers_do_not_move_the_estimate(page, order):
    # The server is 50,000 ahead. Each answer has its stamp, when it was asked for and when it came.
    answers = [(50_100, 0, 4100), (54_600, 600, 4700), (51_600, 1200, 2000), (52_200, 1800, 6200)]
    page.goto("/tables/")
    page.add_script_tag(url="/static/companions/server_time.js")
    ahead = page.evaluate(
        """(answers) => {
          for (const answer of answers) serverTime.hear(...answer);
          return serverTime.now() - performance.now();
        }""",
        [answers[index] for index in order],
    )
    assert ahead == pytest.approx(50_000, abs=250)


def test_a_pause_tapped_offline_does_not_land_on_the_next_turn(pair):
    ada, bo = pair
    bo.context.set_offline(True)
    button(bo, "Pause").click()
    ada.locator("#face").click()
    expect(ada.locator("#face")).to_contain_text("Bo's turn")
    bo.context.set_offline(False)
    expect(bo.get_by_text("Your Pause was for an earlier turn")).to_be_visible()
    expect(bo.locator("#clock")).to_have_attribute("data-running", "1")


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
    page.add_init_script(VIBRATIONS)
    host(page, "tbdtcg")
    timed(page, **{"Time bank": "10:00"})
    page.evaluate("buzzes.length = 0")
    page.evaluate(SKIP_AHEAD, 10 * 60_000)
    expect(page.locator("#face").get_by_text("Time bank")).to_be_visible()
    page.evaluate(SKIP_AHEAD, 30 * 60_000)
    expect(page.locator("#penalty-1")).to_be_visible()
    expect(page.locator("#penalty-1")).to_contain_text("Ada owes Decktrim 1")
    assert page.evaluate("buzzes.length") == 2
    button(page, "Alerts").click()
    page.evaluate(SKIP_AHEAD, 40 * 60_000)
    expect(page.locator("#penalty-1")).to_contain_text("Ada owes Decktrim 2")
    assert page.evaluate("buzzes.length") == 2


def test_an_offline_phone_announces_no_penalty_as_a_fact(page):
    page.clock.install()
    page.add_init_script(VIBRATIONS)
    host(page, "tbdtcg")
    timed(page)
    page.context.set_offline(True)
    expect(page.locator("#pending")).to_be_visible()
    page.clock.fast_forward("11:00")
    expect(page.locator("#face").get_by_text("Until a penalty")).to_be_visible()
    page.evaluate("buzzes.length = 0")
    page.clock.fast_forward("10:00")
    expect(page.locator("#unconfirmed")).to_be_visible()
    expect(page.locator("#unconfirmed")).to_contain_text("they may owe Decktrim 1")
    expect(page.locator("#penalty-1")).to_be_hidden()
    assert page.evaluate("buzzes.length") == 0
    assert "owes" not in page.locator("#announcer").text_content()
    page.context.set_offline(False)
    expect(page.locator("#unconfirmed")).to_be_hidden()
    expect(page.locator("#penalty-1")).to_be_hidden()


def test_alerts_ask_to_sound_on_a_muted_iphone(device):
    page = device(user_agent=IPHONE)
    page.add_init_script("navigator.audioSession = { type: 'auto' }")
    host(page, "tbdtcg")
    timed(page)
    assert page.evaluate("navigator.audioSession.type") == "playback"
    expect(page.locator("#sound-note")).to_have_text("Sound is on.")
    button(page, "Alerts").click()
    assert page.evaluate("navigator.audioSession.type") == "auto"


def test_an_older_iphone_is_told_that_alerts_are_muted_with_it(device):
    page = device(user_agent=IPHONE)
    host(page, "tbdtcg")
    timed(page)
    expect(page.get_by_text("Alerts can't sound while this device is on silent.")).to_be_visible()
