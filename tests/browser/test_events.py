import re

import pytest
from playwright.sync_api import expect

from tests.chromium import DESKTOP

pytestmark = pytest.mark.browser
NAMES = ("Ana", "Bo", "Cy", "Di")


def press(place, name, role="button"):
    """By the keyboard, which the guard against changing buttons leaves alone."""
    place.get_by_role(role, name=name).first.press("Enter")


def start(device, rounds):
    desk = device(DESKTOP)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.goto("/events/")
    press(desk, "Altered", "link")
    desk.get_by_label("Swiss rounds").fill(str(rounds))
    press(desk, "Create it")
    return desk, desk.get_by_label("Link", exact=True).input_value()


def join(device, link, name, **options):
    phone = device(**options)
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto(link)
    phone.get_by_label("Name").fill(name)
    phone.get_by_label("Pick a deck").select_option("altered-muna")
    press(phone, "Join")
    expect(phone.locator("#your-list")).to_contain_text("Legal in Standard")
    return phone


def tables(desk, number):
    expect(desk.locator("#desk")).to_contain_text(f"Round {number} of")
    return [row.locator(".who").all_inner_texts() for row in desk.locator("#tables .pairing").all()]


def points(page):
    rows = page.locator(".leaderboard li")
    return {
        row.locator(".who").inner_text().split()[0]: int(
            re.match(r"\d+", row.locator("b").inner_text())[0]
        )
        for row in rows.all()
    }


def test_an_event_of_five_with_a_bye_a_drop_and_a_correction(device):
    desk, link = start(device, rounds=2)
    phones = {name: join(device, link, name) for name in NAMES}
    press(desk, "Add a player", "link")
    desk.get_by_label("Name").fill("Ed")
    desk.get_by_role("button", name="Add", exact=True).press("Enter")
    expect(desk.locator("#desk")).to_contain_text("No list yet: Ed")
    screen = device(DESKTOP)
    screen.goto(desk.get_by_role("link", name="Show on a projector").get_attribute("href"))
    expect(screen.locator("#names")).to_contain_text("5 players")

    press(desk, "Pair round 1")
    *played, [bye] = tables(desk, 1)
    (a, b), (c, d) = sorted(sorted(names) for names in played)
    if b == "Ed":  # who has no phone to disagree with
        (a, b), (c, d) = (c, d), (a, b)
    press(desk, "Start the clock")
    for page in (phones[a], screen):
        expect(page.get_by_role("timer")).to_contain_text("49:")
    expect(phones[a].locator("#your-match")).to_contain_text(f"vs {b}")

    press(phones[a], "I won")
    expect(phones[b].locator("#your-match")).to_contain_text(f"{a} says {a} won")
    press(phones[b], "I won")
    press(desk.locator("#disputes"), f"{a} won")
    expect(phones[b].locator("#your-match")).to_contain_text(f"entered the result: {a} won")
    press(phones[c], "I won")
    press(phones[b], "Drop from the event")
    expect(desk.locator("#tables")).to_contain_text("dropped")

    press(desk, "Pair round 2")
    second = tables(desk, 2)
    assert sorted(name for names in second for name in names) == sorted([a, c, d, bye])
    assert {c, d} not in map(set, second)
    expect(phones[b].locator("#waiting")).to_contain_text("You have dropped")

    # It turns out that the other table's result was the wrong way round.
    press(desk, "Rounds", "link")
    press(desk.locator("#round-1"), f"{d} won")
    expect(desk.locator("#round-1").get_by_role("button", name=f"{d} won").first).to_have_attribute(
        "aria-pressed", "true"
    )
    press(desk, "Now", "link")
    assert tables(desk, 2) == second
    expected = {a: 3, b: 0, c: 0, d: 3, bye: 3}
    assert points(desk) == expected
    for winner, _ in second:
        press(desk.locator("#tables"), f"{winner} won")
        expected[winner] += 3
    press(desk, "Finish the event")
    expect(screen.locator("h1")).to_have_text("Final standings")
    assert points(screen) == expected


def test_a_swap_keeps_its_chosen_player_while_other_tables_report(device):
    desk, _ = start(device, rounds=1)
    press(desk, "Add a player", "link")
    for name in (*NAMES, "Ed", "Flo"):
        desk.get_by_label("Name").fill(name)
        press(desk, "Add, then another")
        expect(desk.get_by_text(f"{name} is in.")).to_be_visible()
    press(desk, "Now", "link")
    press(desk, "Pair round 1")
    [first, _], [chosen, _], _ = tables(desk, 1)
    desk.locator("#round-tools summary").press("Enter")
    swap = desk.locator("#swap [name=player]")
    swap.select_option(label=f"{chosen} (table 2)")
    press(desk.locator("#tables"), f"{first} won")
    expect(swap).not_to_contain_text("table 1")
    expect(swap.locator("option:checked")).to_have_text(f"{chosen} (table 2)")


def test_a_result_waits_for_signal_and_a_place_moves_to_a_phone_without_scripts(device):
    desk, link = start(device, rounds=1)
    ana, bo = (join(device, link, name) for name in NAMES[:2])
    press(desk, "Pair round 1")
    expect(ana.locator("#your-match")).to_be_visible()
    ana.route("**/result/", lambda route: route.abort())
    press(ana, "I lost")
    expect(ana.locator("#signal")).to_contain_text("isn't sent yet")
    ana.reload()
    ana.unroute("**/result/")
    expect(bo.locator("#your-match")).to_contain_text("Ana says you won")
    expect(ana.locator("#signal")).to_be_hidden()

    press(desk, "Players", "link")
    press(desk.locator("#roster"), "Bo", "link")
    spare = device(java_script_enabled=False)
    spare.goto(desk.locator("#place-link").input_value())
    press(spare, "Yes, use this phone")
    press(spare, "I won")
    expect(spare.locator("#your-match")).to_contain_text("You both agree")
    expect(bo.locator("h1")).to_have_text("You aren't in this event")
