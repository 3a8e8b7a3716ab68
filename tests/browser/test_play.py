import re

import pytest
from playwright.sync_api import expect

from games import registry
from play.board.pieces import fitted_name
from tests.chromium import DESKTOP, PHONE

pytestmark = pytest.mark.browser
OPTIONS = ".options button:visible"
LAPTOP = {"width": 1280, "height": 800}
BROKEN_WORDS = r"""(elements) => elements.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/[^\s-]+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""
TOO_WIDE = """(heads) => heads
    .filter((head) => head.querySelector("strong").offsetWidth > head.offsetWidth)
    .map((head) => head.textContent)"""


def start(page, game, players, seed=1, switch=None, telling="off"):
    page.goto(f"/play/?game={game}")
    page.evaluate("(telling) => { localStorage.telling = telling }", telling)
    for seat, player in enumerate(players):
        page.locator(f'[name="player{seat}"]').select_option(player)
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Seed").fill(str(seed))
    if switch:
        page.get_by_role("checkbox", name=switch).check()
    page.get_by_role("button", name="Start the match").click()
    page.wait_for_load_state()
    expect(page.locator("#prompt" if "human" in players else "#go-step")).to_be_visible()


def act(page, action):
    """Does something, and waits for the board that it brings."""
    page.wait_for_selector("#match")
    page.wait_for_load_state()  # of its scripts, if the page has only just opened
    page.evaluate("document.getElementById('match').dataset.old = 'yes'")
    action()
    page.wait_for_selector("#match:not([data-old]):not(.htmx-settling)")


def choose(page, place):
    """Takes an option by its place in the whole list, folded or not, without scrolling to it."""
    option = page.locator(".options button:not(.twin)").nth(place)
    act(page, lambda: option.evaluate("it => it.click()"))


def test_a_game_is_played_to_its_end_on_a_phone_and_its_replay_is_shared(device):
    page = device(reduced_motion="reduce")
    start(page, "altered", ["human", "bot"])
    while not page.locator(".ending").count():
        expect(page.locator("#prompt")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        choose(page, -1)
    expect(page.get_by_role("heading", name="Bot wins")).to_be_visible()
    page.get_by_role("link", name="Share", exact=True).click()
    page.get_by_role("button", name="Make a link").click()
    friend = device()
    friend.goto(page.get_by_label("Link", exact=True).input_value())
    act(friend, friend.get_by_role("button", name="Next phase").click)
    expect(friend.locator('[aria-current="step"]')).to_have_text("Morning")


def test_the_board_follows_play_from_the_hand_to_the_cards_for_sale(device):
    page = device(reduced_motion="reduce")
    start(page, "shards", ["human", "bot"])
    for _ in range(2):
        choose(page, 0)
    expect(page.locator(".sentence")).to_contain_text("Player 1 plays")
    expect(page.locator(".middle .offered").first).to_be_in_viewport(ratio=1)


def test_a_phone_shows_every_rivals_score_and_does_not_scroll_sideways(device):
    page = device(reduced_motion="reduce")
    page.goto("/play/?game=shifters")
    page.evaluate("localStorage.telling = 'off'")
    page.get_by_label("Seats").select_option("4")
    expect(page.locator(".seat-fields")).to_have_count(4)
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Seed").fill("3")
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator("#match")).to_be_visible()
    while not (page.locator(".round").count() and page.locator(".options").count()):
        choose(page, 0)
    page.locator(".felt").evaluate("it => it.scrollTo(0, 0)")
    expect(page.locator(".far .counters")).to_have_count(3)
    for rival in page.locator(".far .score").all():
        expect(rival).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_finger_reads_a_card_before_choosing_it(device):
    page = device(has_touch=True, reduced_motion="reduce")
    start(page, "altered", ["human", "bot"])
    card = page.locator(".offered > .mini").first
    name = card.locator("strong").inner_text()
    card.tap()
    expect(page.locator(".picked .card-head")).to_contain_text(name)
    act(page, page.locator(".picked .primary").tap)
    expect(page.locator(".offered > .mini")).to_have_count(5)


def test_keys_step_and_scrub_and_another_choice_in_the_past_branches(device):
    page = device(DESKTOP)
    start(page, "altered", ["human", "bot"])
    original = page.url
    for key in ("1", "1", "1"):
        act(page, lambda key=key: page.keyboard.press(key))
        page.wait_for_timeout(600)  # at once, it would be a double press
    expect(page.get_by_label("Step", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Step through the match").click()
    act(page, lambda: page.get_by_label("Step", exact=True).fill("0"))
    expect(page.locator(".sentence")).to_contain_text("The table is laid")
    for key in ("ArrowRight", "c"):
        act(page, lambda key=key: page.keyboard.press(key))
    expect(page.locator(".options .badge")).to_have_text("Chosen")
    page.locator(".offered > .mini").last.click()
    expect(page.get_by_text("This is a new branch")).to_be_visible()
    assert not page.url.startswith(original)


def test_two_people_pass_one_device(page):
    start(page, "altered", ["human", "human"])
    for _ in range(2):
        expect(page.get_by_role("heading", name=re.compile("Pass the device"))).to_be_visible()
        expect(page.locator(".offered")).to_have_count(0)
        act(page, page.get_by_role("link", name=re.compile("show my cards")).click)
        while page.locator(".options").count():
            choose(page, -1)


def test_bots_play_by_themselves_until_paused(page):
    start(page, "tbdtcg", ["bot", "bot"])
    page.get_by_role("button", name="Auto").click()
    expect(page.locator("output")).to_have_text("2/2")
    page.keyboard.press("a")
    expect(page.get_by_role("button", name="Auto")).to_have_attribute("aria-pressed", "false")


def test_choosing_a_mode_brings_its_seats(page):
    page.goto("/play/?game=shards")
    page.get_by_label("Mode", exact=True).select_option("free-for-all")
    page.get_by_label("Seats").select_option("5")
    expect(page.locator(".seat-fields")).to_have_count(5)
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator(".mat")).to_have_count(5)


def test_the_board_works_without_scripts(device):
    page = device(java_script_enabled=False)
    page.goto("/play/guide/altered/")
    for name in ("Begin", "Next step", "Play on"):
        page.get_by_role("button", name=name).click()
    page.locator(".options button").first.click()
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page).to_have_url(re.compile("go=back"))
    expect(page.locator(".coach")).to_be_visible()


def test_an_example_plays_inside_its_rules_page(page):
    page.goto("/troopers/rules/attack.damage/")
    page.locator(".scenario > a").first.click()
    player = page.locator(".watch")
    player.get_by_role("button", name="Next step").click()
    expect(player.locator(".sentence .rule-link")).to_be_visible()
    player.get_by_role("button", name="Auto").click()
    expect(player.get_by_role("button", name="From the start")).to_be_visible()
    player.locator(".mini").first.click()
    expect(page.locator("dialog .card")).to_be_visible()
    expect(page).to_have_url(re.compile("/rules/attack.damage/$"))


def test_a_pile_is_a_chip_in_an_example_on_a_laptop(device):
    page = device(LAPTOP)
    page.goto("/play/watch/shards/malice/")
    pile, row = (
        page.locator(f'[data-place="zone:{key}"]').bounding_box() for key in ("center", "row")
    )
    assert pile["height"] < 30 < row["height"]


def test_no_name_of_a_card_or_zone_breaks_inside_a_word_on_a_phone(page):
    names = set()
    for slug in registry.slugs():
        engine = registry.engine(slug)
        names |= {card.name for card in registry.plugin(slug).cards()}
        for mode in engine.modes:
            names |= {card.name for card in engine.faces(engine.compile(mode.setup(1))).values()}
    assert "Aetherbreaker" in names
    start(page, "shards", ["human", "bot"])
    minis = "".join(
        f'<li><a class="mini"><span class="mini-head">{fitted_name(name)}</span></a></li>'
        for name in names
    )
    row = f'<div class="zone" data-narrow="5"><ul class="pieces">{minis}</ul></div>'
    page.locator(".middle .band").evaluate("(band, row) => { band.innerHTML = row }", row)
    assert page.locator(".mini strong").evaluate_all(BROKEN_WORDS) == []
    assert page.locator(".mini-head").evaluate_all(TOO_WIDE) == []


@pytest.mark.parametrize("screen", [PHONE, {"width": 1280, "height": 640}], ids=["phone", "laptop"])
def test_declining_stays_in_sight_among_many_bids(device, screen):
    page = device(screen)
    start(page, "shards", ["human", "bot"], seed=5, switch="Health Auction")
    assert page.locator(OPTIONS).count() < page.locator(".options button").count()
    expect(page.get_by_role("button", name="Drop out")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name=re.compile(r"All \d+ options"))).to_be_in_viewport(
        ratio=1
    )


def test_the_way_on_stays_in_sight_under_a_long_list_of_options(device):
    page = device({"width": 1280, "height": 640})
    start(page, "shards", ["human", "bot"])
    play_all = page.get_by_role("button", name="Play all my cards")
    while not play_all.count():
        choose(page, 0)
    choose(page, 0)
    assert page.locator(".options button").count() > 6
    expect(page.get_by_role("button", name="End the Play phase")).to_be_in_viewport(ratio=0.9)
