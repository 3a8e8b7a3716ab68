import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
MASTERY = "Reach 20 Mastery."


def start(page, path="shards/saga", players="Ana\nBo"):
    page.goto(f"/campaigns/new/{path}/")
    page.get_by_label("Players").fill(players)
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#board")).to_be_visible()
    return page


def invite(host, guest):
    url = host.url
    host.get_by_role("link", name="Share").click()
    host.get_by_role("button", name="Make a link to edit").click()
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    guest.goto(host.get_by_label("Link to edit").input_value())
    guest.get_by_role("button", name="Join").click()
    expect(guest.locator("#board")).to_be_visible()
    host.goto(url)
    return guest


def record_game(page, winner, note=""):
    page.get_by_role("link", name="Record a game").click()
    page.get_by_role("radio", name=winner, exact=True).check()
    page.get_by_label("Notes").fill(note)


def save(page):
    page.get_by_role("button", name="Save").click()


def entries(page):
    return page.locator("#log .said")


def test_two_phones_share_a_log_and_a_conflict_loses_nothing(device):
    ana = start(device())
    bo = invite(ana, device())

    record_game(bo, "Bo", "A comeback")
    record_game(ana, "Ana")
    save(ana)
    expect(entries(bo)).to_have_text(["Ana won a Chapter 1 game"])

    save(bo)
    expect(bo.locator("#sheet")).to_contain_text("Ana won a Chapter 1 game")
    expect(bo.get_by_label("Notes")).to_have_value("A comeback")
    save(bo)
    expect(entries(ana)).to_have_text(["Bo won a Chapter 1 game", "Ana won a Chapter 1 game"])

    ana.get_by_label("Change entry 1").click()
    ana.get_by_role("link", name="Edit", exact=True).click()
    ana.get_by_role("radio", name="Nobody").check()
    save(ana)
    expect(entries(bo).last).to_have_text("Nobody won a Chapter 1 game")
    bo.get_by_label("Change entry 2").click()
    bo.get_by_role("button", name="Undo").click()
    expect(ana.locator("#entry-2")).to_contain_text("Undone")


def test_a_phone_that_drops_off_keeps_its_taps_and_words_and_catches_up(device):
    ana = start(device())
    bo = invite(ana, device())
    bo.get_by_role("link", name="Add a note").click()
    bo.get_by_label("Note", exact=True).fill("Pizza next week")
    bo.context.set_offline(True)
    save(bo)
    expect(bo.get_by_text("Not saved:")).to_be_visible()
    bo.keyboard.press("Escape")
    bo.get_by_role("button", name=MASTERY).click()
    expect(bo.locator("#connection")).to_contain_text("Your tap is kept")
    ana.get_by_role("button", name="Fast-Play").dblclick()
    expect(entries(ana)).to_have_count(1)

    bo.context.set_offline(False)
    expect(entries(bo)).to_have_count(2)
    expect(bo.locator("#connection")).to_be_hidden()
    bo.get_by_role("link", name="Add a note").click()
    save(bo)
    expect(entries(ana)).to_have_text(
        [re.compile(each) for each in ("Pizza", "20 Mastery", "Fast")]
    )


def test_a_tap_whose_answer_is_lost_records_once_even_after_a_reload(page):
    start(page)
    page.route("**/tap/", lambda route: (route.fetch(), route.abort()))
    page.get_by_role("button", name=MASTERY).click()
    expect(page.locator("#connection")).to_be_visible()
    page.reload()
    expect(page.locator("#connection")).to_contain_text("Your tap is kept")
    with page.expect_response("**/tap/") as resent:
        page.unroute_all(behavior="wait")
    assert resent.value.status == 204
    expect(entries(page)).to_have_count(1)


def test_a_missions_checklist_lasts_for_one_attempt(page):
    start(page, "troopers/missions", "Ana")
    step = page.get_by_label("Set the dial to 2 Time Tokens")
    step.check()
    page.reload()
    expect(step).to_be_checked()
    page.get_by_role("link", name="Record an attempt").click()
    page.get_by_role("radio", name="Failed").check()
    save(page)
    expect(entries(page)).to_have_count(1)
    expect(step).not_to_be_checked()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_campaign_is_kept_without_scripts(device):
    page = start(device(java_script_enabled=False))
    page.get_by_role("button", name=MASTERY).click()
    record_game(page, "Ana")
    for objective in page.get_by_role("checkbox").all():
        objective.check()
    save(page)
    expect(page.get_by_role("heading", name="Chapter 2: Relics")).to_be_visible()


def test_unticking_asks_before_it_strands_a_game_and_ticking_brings_that_back(page):
    start(page)
    for objective in ("three or more", "Fast-Play", MASTERY):
        page.get_by_role("button", name=objective).click()
        expect(page.get_by_role("button", name=objective, pressed=True)).to_be_visible()
    record_game(page, "Ana")
    expect(page.get_by_role("radio", name="Chapter 1")).to_be_checked()
    page.get_by_role("radio", name="Chapter 2").check()
    save(page)
    expect(entries(page).first).to_have_text("Ana won a Chapter 2 game")

    page.get_by_role("button", name=MASTERY).click()
    expect(page.locator("#sheet")).to_contain_text("1 later entry will stop counting")
    page.get_by_role("button", name="Untick anyway").click()
    expect(page.locator("#entry-4")).to_contain_text("Not counted")
    page.get_by_role("button", name=MASTERY).click()
    expect(page.locator("#entry-4")).not_to_contain_text("Not counted")


def test_a_league_offers_only_those_who_played_as_winners(page):
    start(page, "altered/league", "Ana, Bo\nCy")
    page.get_by_role("link", name="Record a result").click()
    played, won = (page.get_by_role("group", name=f"Who {verb}?") for verb in ("played", "won"))
    expect(played).to_be_visible()
    expect(won).to_be_hidden()
    for name in ("Bo", "Cy"):
        played.get_by_label(name).check()
        won.get_by_label(name).check()
    expect(won.get_by_role("checkbox")).to_have_count(2)
    save(page)
    expect(page.locator("#sheet")).to_contain_text("would each get a win")
    page.get_by_role("button", name="Save anyway").click()
    expect(entries(page)).to_have_text(["Bo and Cy won"])


def test_a_rename_and_a_revoked_link_reach_the_other_phone(device):
    ana = start(device())
    bo = invite(ana, device())
    ana.get_by_label("More").click()
    ana.get_by_label("The campaign's name").fill("Fridays")
    ana.get_by_role("button", name="Rename").click()
    expect(bo.get_by_role("heading", level=1)).to_have_text("Fridays")
    ana.on("dialog", lambda dialog: dialog.accept())
    ana.get_by_role("link", name="Share").click()
    ana.get_by_role("button", name="Revoke the link to edit").click()
    expect(bo.locator("#connection")).to_contain_text("revoked the link that you joined by")
