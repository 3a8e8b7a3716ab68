import re
from copy import copy

import pytest

from companions import tables
from companions.models import Table
from games import registry
from rules.library import get_game
from tests.visitors import Visitor


def press(visitor, url, tap, **fields):
    return visitor.post(f"{url}tap/", {"page": "one", "tap": tap, **fields}, follow=True)


def test_two_newcomers_play_without_javascript(stranger):
    url = stranger.post("/tables/", {"game": "tbdtcg"}).url
    guest = Visitor()
    assert guest.get("/tables/", {"code": url.split("/")[2].lower()}).url == url
    assert "Select Leader" in guest.get(url).text
    joined = guest.post(url, {"name": "Bo", "other_leader": "Mine"}, follow=True)
    assert "Waiting for the host to start" in joined.text
    started = press(stranger, url, "kind=start", seat="", **{"values.turn_length": 90})
    assert "Turn length: 1:30" in started.text
    for _ in range(2):  # the browser sends one form twice
        page = press(guest, url, "kind=transfer&what=take&seat=2&amount=3")
    assert 'data-counter="reserve:2">6<' in page.text
    assert "Match is paused" in press(guest, url, "kind=pause").text
    assert "The match is paused." in press(guest, url, "kind=pass&at=1").text
    assert "You have left" in guest.post(f"{url}leave/", follow=True).text
    assert "Player 1 wins" in stranger.get(url).text


def test_a_wrong_code_is_kept_for_correcting(stranger):
    page = stranger.get("/tables/", {"code": "abc12"})
    assert page.status_code == 404
    assert 'value="abc12"' in page.text


@pytest.mark.parametrize("slug", registry.slugs())
def test_names_stay_text_and_every_rule_link_resolves(lobby, slug):
    host, game = lobby(slug, name="<b>Ada", leader="<b>Mine"), get_game(slug)
    pages = host.visitor.get(host.url).text + host.visitor.get("/tables/").text
    host.tap("start")
    pages += host.visitor.get(host.url).text + Visitor().get(host.url).text
    assert not re.search("<b>(Ada|Mine)", pages)
    assert "&lt;b&gt;Ada" in pages
    linked = set(re.findall(rf'href="/{slug}/rules/([^"]*)/"', pages))
    assert linked
    assert linked <= set(game.rules)


def test_the_calculator_works_without_javascript_and_names_a_bad_entry(match):
    host = match("altered")
    page = host.visitor.get(host.url, {"values.0-hero-water": 2, "values.1-hero-water": ""})
    assert "Hero advances: Water 2 to 0." in page.text
    page = host.visitor.get(f"{host.url}calculator/", {"values.0-hero-water": 200})
    assert "Water must be from 0 to 99." in page.text


def test_a_double_tap_opens_one_table_and_takes_one_seat(db):
    def send_twice(url, **fields):
        browser = Visitor()
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(url).text)[1]
        form = {"csrfmiddlewaretoken": token, **fields}
        first_cookies = copy(browser.cookies)
        browser.post(url, form)
        browser.cookies = first_cookies  # the browser dropped the first answer, with its new guest
        return browser.post(url, form)["Location"]

    send_twice(send_twice("/tables/", game="shards"), name="Bo")
    assert [seat.name for seat in tables.read(Table.objects.get()).seats] == ["Player 1", "Bo"]
