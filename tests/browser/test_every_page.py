"""Each kind of page is accessible in both themes, fits a phone, and is light on a first visit."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from games import registry
from tests.chromium import DESKTOP, PHONE
from tests.site.routes import make_private_things, path_for, patterns
from tests.things import advance, call, submit

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FIRST_VISIT_BYTES = 150 * 1024
# Django's admin and Swagger UI aren't ours. The others are fragments of pages.
LEFT_OUT = ("admin/", "api/v1/console/", "play/deck/", "search/suggestions/")
AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact == "serious" || impact == "critical")
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message}`)"""
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def states_of_each_game(client):
    for game in call(client, "GET", "games/")["results"]:
        slug = game["slug"]
        match = advance(client, call(client, "POST", "matches/", {"game": slug, "seed": 3}), 45)
        table = call(client, "POST", "tables/", {"game": slug, "name": "Al"})
        call(client, "POST", f"tables/{table['code']}/taps/", {"key": "1", "kind": "start"})
        yield from (f"/play/{match['id']}/", table["url"], f"/{slug}/", f"/{slug}/cards/")
        for each in game["campaigns"]:
            players = ["Al"] if each["slug"] == "missions" else ["Al", "Bo"]
            new = {"game": slug, "campaign": each["slug"], "name": "Ours", "players": players}
            if each["slug"] != "league" or slug == registry.slugs()[0]:
                yield f"/campaigns/{call(client, 'POST', 'campaigns/', new)['id']}/"


@pytest.fixture(scope="module")
def visit(site):
    """The owner's cookies, and the path of every page."""
    with site.client() as client:
        submit(client, "/decks/new/", leader="")
        things = make_private_things(client)
        routes = [r for r in patterns() if not r.startswith(LEFT_OUT) and not r.endswith("/card/")]
        paths = [path_for(route, things) for route in routes]
        paths += ["/search/?q=can+shields+protect+champions", "/search/?q=zzzqq", "/nowhere/"]
        paths += [
            f"/play/tests/new/?deck={things['deck']}",
            "/play/?game=shards",
            *states_of_each_game(client),
        ]
        call(client, "PUT", f"decks/{things['deck']}/cards/ALT_CORE_B_AX_04_U_1/", {"quantity": 2})
        pages = [
            p for p in dict.fromkeys(paths) if client.get(p).text.startswith("<!doctype html>")
        ]
        cookies = [
            {"name": name, "value": value, "url": site.url}
            for name, value in client.cookies.items()
        ]
    assert len(pages) > 75
    return cookies, pages


@pytest.mark.parametrize(
    ("theme", "viewport"), [("light", PHONE), ("dark", DESKTOP)], ids=["light", "dark"]
)
def test_every_page(device, visit, theme, viewport):
    cookies, paths = visit
    page = device(viewport, color_scheme=theme, reduced_motion="reduce", service_workers="block")
    page.context.add_cookies(cookies)
    browser, faults = page.context.new_cdp_session(page), []
    for path in paths:
        browser.send("Network.clearBrowserCache")
        page.goto(path)
        if not 10_000 < (size := page.evaluate(TRANSFERRED)) < FIRST_VISIT_BYTES:
            faults.append(f"{path} transfers {size} bytes")
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{path} scrolls sideways")
        page.evaluate(AXE_SCRIPT)
        faults += [f"{path} {fault}" for fault in page.evaluate(AXE)]
    assert not faults, "\n".join(faults)
