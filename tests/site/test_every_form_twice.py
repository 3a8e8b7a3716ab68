"""Walks every form on the site, and sends it twice: in turn, and at once."""

import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from urllib.parse import urlsplit

import httpx
import pytest
from django.urls import Resolver404, resolve

from tests.prepared import copy_prepared_database
from tests.serving import Site
from tests.site.forms import submissions
from tests.site.routes import KELON, make_private_things, path_for, patterns
from tests.things import PASSWORD, call, submit

pytestmark = pytest.mark.slow

# Requests change these, whatever they ask for.
BOOKKEEPING = ("accounts_ratewindow", "django_session", "once_attempt", "sqlite_sequence")
# A playtest goes on storing matches after its form is answered.
COUNTED = {"play_match": "playtest_id IS NULL", "play_storedchunk": "0", "play_storedkit": "0"}
NAMES = (f"player{number}" for number in count())
TYPED = {
    **dict.fromkeys(("name", "text", "title"), "Typed"),
    **dict.fromkeys(("password", "password1", "password2", "old_password"), PASSWORD),
    **dict.fromkeys(("new_password1", "new_password2"), "another long phrase"),
    "decklist": f"2 {KELON}",
    **dict.fromkeys(("cost", "reserve", "forest", "mountain", "water", "serial"), "2"),
    "faction": "axiom",
    "opponents": "altered-muna",
    "players": "Al, Bo",
    "confirm": "delete",
}


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forms")
    copy_prepared_database(folder / "cardsite.sqlite3")
    with Site(folder, DATABASE_URL="") as site:
        yield site


def totals(site):
    """For each table, its rows and the sums of the numbers that a repeat would raise."""
    found = Counter()
    with closing(sqlite3.connect(site.folder / "cardsite.sqlite3")) as database:
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if table not in BOOKKEEPING:
                columns = {row[1] for row in database.execute(f"PRAGMA table_info({table})")}
                for number in ("1", *columns & {"version", "quantity"}):
                    query = f"SELECT total({number}) FROM {table} WHERE {COUNTED.get(table, 1)}"
                    found[table, number] = database.execute(query).fetchone()[0]
    return found


@contextmanager
def effect_on(site):
    before, change = totals(site), {}
    yield change
    change |= {key: now - before[key] for key, now in totals(site).items() if now != before[key]}


@contextmanager
def player(site, playtest):
    """A new guest's browser, with one of everything."""
    with site.client() as browser:
        submit(browser, "/decks/new/", leader="")
        things = make_private_things(browser, playtest)
        call(browser, "PUT", f"decks/{things['deck']}/cards/{KELON}/", {"quantity": 9})
        yield browser, things


def route_of(path):
    try:
        return resolve(urlsplit(path).path).route
    except Resolver404:
        return None


def every_form(site):
    """For each route and button, the page that offers it, with placeholders for the things' ids."""
    found = {}
    with player(site, playtest=True) as (browser, things):
        waiting = [path_for(r, things) for r in patterns() if not r.startswith(("api/", "admin/"))]
        waiting += ["/play/?game=shards", "/play/tests/new/?deck=altered-axiom"]
        for page in waiting:
            answer = browser.get(page)
            for form in submissions(page, answer.text) if answer.is_success else ():
                address = page
                for kind, value in things.items():
                    address = address.replace(value, f"{{{kind}}}") if kind != "token" else address
                found.setdefault((route_of(form.action), form.button), address)
    return found


def filled_in(site, form, browser, things):
    """The fields and files that a person would send."""
    typed = TYPED | {"username": next(NAMES)}
    if form.action == "/account/sign-in/":
        with site.client() as earlier:
            submit(earlier, "/account/sign-up/", **typed)
    fields = httpx.QueryParams([*form.fields, *((n, typed[n]) for n in form.blank if n in typed)])
    fields = fields.set("games", "2") if "games" in fields else fields
    files = {}
    if form.action == "/campaigns/import/":
        files["file"] = browser.get(f"/campaigns/{things['campaign']}/export/").content
    if form.action == "/events/import/":
        files["file"] = browser.get(f"/events/{things['event']}/export/").content
    return {"data": {name: fields.get_list(name) for name in fields}, "files": files}


def send_twice(site, page, wanted, at_once):
    """The status and effect of one sending, or of two at once. A further one must do nothing."""
    with player(site, "{playtest}" in page) as (browser, things):
        page = page.format(**things)
        forms = submissions(page, browser.get(page).text)
        form = next(each for each in forms if (route_of(each.action), each.button) == wanted)
        body, cookies = filled_in(site, form, browser, things), dict(browser.cookies)

        def send(_=None):
            # A browser drops the first answer at a second tap, so both carry the same cookies.
            with site.client() as tab:
                tab.cookies = cookies
                answer = tab.post(form.action, **body)
            return answer.status_code, answer.headers.get("Location")

        with effect_on(site) as effect, ThreadPoolExecutor(2) as pool:
            answers = list(pool.map(send, range(1 + at_once)))
        with effect_on(site) as effect_of_repeat:
            answers.append(send())
    assert effect_of_repeat == {}, wanted
    assert len(set(answers)) == 1, wanted
    return answers[0][0], effect


def test_every_form_sent_twice_has_one_effect_and_redirects(own_site):
    forms = every_form(own_site)
    in_turn, at_once = (
        {wanted: send_twice(own_site, page, wanted, both) for wanted, page in forms.items()}
        for both in (False, True)
    )
    assert at_once == in_turn
    assert {wanted: status for wanted, (status, _) in in_turn.items() if status != 302} == {}
    assert sum(bool(effect) for _, effect in in_turn.values()) > 35
