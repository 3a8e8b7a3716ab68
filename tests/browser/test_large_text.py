"""With the browser's text at 200% on a phone, nothing is cut off or scrolls sideways."""

from pathlib import Path

import pytest

from tests.browser.test_every_page import visit  # noqa: F401

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FAULTS = (Path(__file__).parent / "large_text.js").read_text()


@pytest.fixture
def large(device):
    page = device(reduced_motion="reduce", service_workers="block")
    browser = page.context.new_cdp_session(page)
    browser.send("Page.enable")
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    return page


def test_every_page_fits(large, visit):  # noqa: F811
    cookies, paths = visit
    large.context.add_cookies(cookies)
    faults = []
    for path in paths:
        large.goto(path)
        assert large.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        found = large.evaluate(FAULTS)
        large.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        faults += [f"{path}: {fault}" for fault in {*found, *large.evaluate(FAULTS)}]
    assert not faults, "\n".join(faults)


def test_the_check_sees_text_that_is_cut_off_and_a_page_that_scrolls(large):
    large.goto("/credits/")
    restyle = "(css) => document.querySelector('h1').style.cssText = css"
    large.evaluate(restyle, "white-space: nowrap; overflow: hidden")
    assert large.evaluate(FAULTS) == ["h1. is cut off by h1."]
    large.evaluate(restyle, "white-space: nowrap")
    assert "the page scrolls sideways" in large.evaluate(FAULTS)
