import pytest
from playwright.sync_api import expect

from tests.things import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_tap_after_a_sign_out_in_another_tab_offers_sign_in_and_comes_back(page):
    page.goto("/account/sign-up/")
    for name, value in (("username", "Maria"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url("**/decks/")
    page.goto("/decks/collection/altered/?q=kelon")
    collection = page.url

    other = page.context.new_page()
    other.goto("/account/")
    other.get_by_role("button", name="Sign out").click()
    other.wait_for_url(lambda url: "account" not in url)
    other.close()

    page.locator("button[name=add]").first.click()
    expect(page.locator(".toasts")).to_contain_text("You were signed out")
    assert all(each["name"].endswith(("_csrf", "_left")) for each in page.context.cookies())
    page.locator(".toasts").get_by_role("link", name="Sign in").click()
    page.fill("[name=username]", "maria")
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(collection)
