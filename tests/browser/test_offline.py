"""With no signal. Tests stop their own server, as Playwright can't cut off a service worker."""

import pytest
from playwright.sync_api import expect

from tests.serving import Site

pytestmark = pytest.mark.browser
KEPT = """async () => {
  const cache = await caches.open("rulebooks");
  const entry = async ({ url }) => [new URL(url).pathname, await (await cache.match(url)).text()];
  return Object.fromEntries(await Promise.all((await cache.keys()).map(entry)));
}"""
# What a phone gets from a server on the home network.
PLAIN_HTTP = """
  delete Navigator.prototype.serviceWorker;
  Object.defineProperty(window, "isSecureContext", { value: false });
"""


@pytest.fixture
def page(device):
    return device(service_workers="allow")


def wait_until_kept(page, path):
    has = "path => caches.match(path, { ignoreVary: true }).then(Boolean)"
    for _ in range(150):
        if page.evaluate(has, path):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{path} was never kept")


def test_a_game_kept_offline_has_its_rules_turn_cards_and_search(page, tmp_path):
    with Site(tmp_path, workers=1) as own:
        page.goto(f"{own.url}/account/sign-up/")
        page.locator("[name=username]").fill("marisol")
        for field in page.locator("[type=password]").all():
            field.fill("a long phrase")
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: "sign-up" not in url)
        page.goto(f"{own.url}/shards/")
        page.get_by_role("button", name="Keep offline").click()
        expect(page.get_by_text("Kept on this device")).to_be_visible()
        page.goto(f"{own.url}/account/")
        expect(page.locator("main")).to_contain_text("marisol")
        kept = page.evaluate(KEPT)
    pages = {path for path in kept if not path.startswith("/static/")}
    parts = ("", "rules/", "glossary/", "reference/", "offline/")
    assert pages == {"/", "/offline.html", *(f"/shards/{part}" for part in parts)}
    assert not any("marisol" in kept[path] or 'class="messages' in kept[path] for path in pages)

    page.goto(f"{own.url}/shards/rules/faq.shield-champions/")
    rule = page.locator("[id='faq.shield-champions']")
    expect(rule).to_be_in_viewport()
    expect(rule).to_have_css("padding-top", "20px")

    page.goto(f"{own.url}/shards/turn/?phase=2")
    expect(page.get_by_role("heading", name="A turn", exact=True)).to_be_in_viewport()
    page.goto(f"{own.url}/shards/cards/?q=infinity+shard")
    expect(page.locator(".card-head a").first).to_have_text("Infinity Shard")
    code = page.locator(".card-head a").first.get_attribute("href").removeprefix("#cards=")
    page.goto(f"{own.url}/shards/cards/{code}/")
    expect(page.locator(".card-head a").first).to_have_text("Infinity Shard")

    page.goto(f"{own.url}/search/?q=can+shields+protect+champions")
    page.locator(".book-hit[href='#faq.shield-champions']").click()
    expect(page.locator("[id='faq.shield-champions']")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("can shields protect champions")
    expect(page.locator(".book-hit").first).to_be_visible()

    not_in_the_book = ("/shards/cards/help/", "/shards/cards/?q=cost>3", "/shards/cards/NEW_1/")
    for path in ("/altered/rules/", "/decks/", "/play/", *not_in_the_book):
        page.goto(own.url + path)
        expect(page.locator("h1")).to_have_text("No signal")
    expect(page.locator("main").get_by_role("link")).to_have_text(
        ["Shards of Infinity: rules and cards"]
    )


def test_an_opened_rulebook_stays_readable_and_a_removed_book_is_gone(page, tmp_path):
    with Site(tmp_path, workers=1) as own:
        page.goto(f"{own.url}/troopers/rules/")
        wait_until_kept(page, "/troopers/rules/")
        page.get_by_role("button", name="Keep offline").click()
        expect(page.get_by_text("Kept on this device")).to_be_visible()
        page.reload()
        page.get_by_role("button", name="Remove").click()
        expect(page.get_by_role("button", name="Keep offline")).to_be_visible()
    page.goto(f"{own.url}/troopers/cards/")
    page.get_by_role("link", name="Time Troopers: rulebook").click()
    expect(page.locator("h1")).to_have_text("Time Troopers rulebook")

    page.get_by_role("button", name="Keep offline").click()
    expect(page.get_by_text("It couldn't be saved")).to_be_visible()


def test_chromium_finds_the_site_installable(page):
    page.goto("/decks/")
    wait_until_kept(page, "/offline.html")
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Cardsite")
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_plain_http_says_so_and_its_one_file_needs_no_request(page, tmp_path):
    page.add_init_script(PLAIN_HTTP)
    page.goto("/shards/")
    expect(page.get_by_text("This address is plain HTTP")).to_be_visible()
    expect(page.get_by_role("button", name="Keep offline")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the rulebook").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    page.get_by_role("searchbox").fill("mercen")
    expect(page.locator("#book-results dt")).to_contain_text(["Mercenary"])
    page.locator(".book-hit").first.click()
    expect(page.locator(".rule:target")).to_contain_text("Mercenar")
    expect(page.locator(".rule:target")).to_be_in_viewport()
    assert requests == [file.as_uri()]
