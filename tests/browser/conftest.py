import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import HOW_TO_GET_IT, PHONE, find_chromium, launch

expect.set_options(timeout=15_000)


@pytest.fixture(autouse=True)
def _carries_its_marker(request):
    assert request.node.get_closest_marker("browser"), "Add `pytestmark = pytest.mark.browser`."


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_IT)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def device(browser, site):
    """Opens a page on a new device. A script error or a broken content policy fails the test."""
    contexts, errors = [], []

    def open_page(viewport=PHONE, **options):
        # A test can't hold back or drop a request that a service worker makes.
        options.setdefault("service_workers", "block")
        contexts.append(browser.new_context(base_url=site.url, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and errors.append(line.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(device):
    return device()
