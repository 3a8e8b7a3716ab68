"""Two phones play each other."""

import re

import pytest
from playwright.sync_api import expect

from tests.prepared import copy_prepared_database
from tests.serving import POSTGRES, Site

pytestmark = pytest.mark.browser
OPTIONS = ".options button:visible"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One of its own, with two workers, as it gets killed."""
    folder = tmp_path_factory.mktemp("friends")
    if not POSTGRES:
        copy_prepared_database(folder / "cardsite.sqlite3")
    with Site(folder) as running:
        yield running


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).focus()
    page.keyboard.press("Shift")  # so that Enter isn't taken for a key that bounced
    page.keyboard.press("Enter")


def seat_two(device, game="altered", **options):
    ana, ben = device(), device()
    for page in (ana, ben):
        page.context.add_init_script("localStorage.telling = 'off'")
        page.on("dialog", lambda dialog: dialog.accept())
    ana.goto(f"/play/?game={game}")
    ana.get_by_role("link", name="Play a friend").click()
    ana.locator("#id_name0").fill("Ana")
    ana.get_by_text("Options", exact=True).click()
    for label, value in options.items():
        field = ana.locator(f"[name$='-{label}']")
        field.fill(value) if label == "last_day" else field.select_option(value)
    press(ana, "Get the invitation link")
    ben.goto(ana.get_by_label("Invitation").input_value())
    ben.get_by_label("Your name").fill("Ben")
    press(ben, "Join the match")
    for page in (ana, ben):
        expect(page.locator("#match")).to_be_visible()
    return ana, ben


def version(page):
    return int(page.locator("#match").get_attribute("data-version"))


def whose_turn(*phones):
    """Once both show the same version, the one with options and the other."""
    newest = max(map(version, phones))
    for page in phones:
        expect(page.locator("#match")).to_have_attribute("data-version", str(newest))
    return sorted(phones, key=lambda page: not page.locator("#prompt").count())


def choose(page, place=0):
    before = version(page)
    if not page.locator(OPTIONS).count():
        page.locator("#unfold").dispatch_event("click")  # a phone folds what the table offers
    page.locator(OPTIONS).nth(place).focus()
    page.keyboard.press("Shift")
    page.keyboard.press("Enter")
    expect(page.locator("#match")).not_to_have_attribute("data-version", str(before))


def test_two_phones_play_to_the_end_through_a_reload_and_a_restart(device, site):
    phones = seat_two(device, last_day="5")
    for move in range(300):
        active, idle = whose_turn(*phones)
        if active.locator(".ending").count():
            break
        expect(active).to_have_title(re.compile("Your turn"))
        expect(idle).not_to_have_title(re.compile("Your turn"))
        expect(idle.locator(".waiting")).to_contain_text("Waiting for")
        if move == 4:
            active.reload()
        if move == 9:
            site.stop()
            expect(idle.get_by_text("No connection")).to_be_visible()
            site.start()
            expect(idle.get_by_text("No connection")).to_be_hidden()
        choose(active, 0 if move < 14 else -1)
    assert move > 14
    assert len({page.locator(".ending h2").inner_text() for page in phones}) == 1

    ana, ben = phones
    ended = ana.url
    press(ben, "Rematch")
    press(ana, "Accept")
    for page in phones:
        expect(page.locator("#match")).to_have_attribute("data-version", "1")
    assert ana.url == ben.url != ended


def test_a_move_is_taken_back_and_the_match_conceded(device):
    active, other = whose_turn(*seat_two(device))
    prompt = active.locator("#prompt").inner_text()
    choose(active)
    active.get_by_label("More").click()
    press(active, "Take back a move", "link")
    press(active, "Ask to take it back")
    expect(other).to_have_title(re.compile("Your answer"))
    press(other, "Allow")
    expect(active.get_by_text("Your move is taken back")).to_be_visible()
    assert active.locator("#prompt").inner_text() == prompt
    other.get_by_label("More").click()
    press(other, "Concede")
    for page in (active, other):
        expect(page.locator(".ending")).to_contain_text("conceded")


def test_a_sealed_answer_leaves_the_others_choice_as_it_is(device):
    ana, ben = seat_two(device, "shards", chapter="5", masters="random")
    ben.locator(".options button").first.evaluate("button => button.dataset.kept = 'yes'")
    polled = ben.locator("#live").get_attribute("data-poll")
    choose(ana)
    expect(ana.locator(".waiting")).to_have_text("Waiting for Ben…")
    expect(ben.locator("#live")).not_to_have_attribute("data-poll", polled)
    expect(ben.locator("[data-kept]")).to_have_count(1)
    choose(ben)
    active, _ = whose_turn(ana, ben)
    expect(active.locator("#prompt")).to_contain_text("What will you do?")
