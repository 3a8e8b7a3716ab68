"""What the tables' browser tests share."""

from playwright.sync_api import expect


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
    button(page, "Start the match").press("Enter")  # a poll may move it from under a click
    expect(page.locator("#match")).to_be_visible()
