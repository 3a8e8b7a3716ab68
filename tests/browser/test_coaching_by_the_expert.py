import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_player_meets_the_expert_takes_a_hint_and_replays_a_mistake(device):
    page = device(reduced_motion="reduce", viewport={"width": 390, "height": 720})
    page.goto("/play/?game=altered")
    page.locator('[name="player1"]').select_option("expert")
    page.locator('[name="seed"]').evaluate("field => field.value = 1")
    page.get_by_role("button", name="Start the match").click()
    page.get_by_role("button", name="Hint").click(timeout=60_000)
    expect(page.locator("#hint li")).to_have_count(3, timeout=60_000)
    expect(page.locator("#hint li").first).to_contain_text("%")
    expect(page.locator(".table .offered.hinted")).to_be_in_viewport(ratio=0.95)
    page.locator("#hint button").first.click(delay=600)
    expect(page.locator("#prompt")).to_contain_text("Mana Orb 2 of 3")
    expect(page.locator("#hint")).to_be_hidden()

    path = "/api/v1/matches/" + page.url.split("/")[4]
    csrf = next(each["value"] for each in page.context.cookies() if "csrf" in each["name"])
    while not (match := page.request.get(f"{path}/").json())["result"]:
        if match["choice"]:  # the last option passes
            option = match["choice"]["options"][-1]["id"]
            move = {"version": match["version"], "option": option, "until": "choice"}
            assert page.request.post(
                f"{path}/advance/", data=move, headers={"X-CSRFToken": csrf}
            ).ok
        else:
            page.wait_for_timeout(100)
    page.goto(match["url"])
    page.get_by_role("button", name="Review").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible(timeout=200_000)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Replay from here").first.click()
    expect(page.get_by_text("a new match branches off here")).to_be_visible()
