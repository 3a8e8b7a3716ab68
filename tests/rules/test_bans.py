from datetime import date

import pytest

from games.catalogue import PrintingFacts
from rules import library
from rules.bans import refresh_statuses, set_bans
from rules.imports.storing import import_printings
from rules.library import get_game
from rules.memo import Memo
from rules.models import Card
from tests.rules.imports.helpers import bring, find, printing

pytestmark = pytest.mark.django_db
KELON, HERON = "ALT_CORE_B_AX_04_C", "ALT_CORE_B_AX_90_C"


def ban(code, **bans):
    set_bans(Card.objects.filter(code=code), **bans)


def test_a_ban_costs_a_worker_one_query_and_rebuilds_nothing(altered, django_assert_num_queries):
    def index(game):
        return list(game.catalogue.cards)

    catalogue, kept, revision = altered.catalogue, altered.keep(index), altered.revision
    ban(KELON, banned=True)
    with django_assert_num_queries(2):  # the revisions, then the bans
        game = get_game("altered")
        assert game.catalogue is catalogue
        assert game.keep(index) is kept
    assert [card.code for card in kept if card.ban] == [KELON]
    assert game.revision != revision
    ban(KELON, banned=False)
    assert not any(card.ban for card in get_game("altered").keep(index))


def test_pages_and_searches_that_were_remembered_follow_a_ban(stranger):
    def seen():
        found = stranger.api("GET", "games/altered/cards/?q=is:banned").json()["count"]
        return found, "Banned on this site" in stranger.get("/altered/cards/?q=kelon").text

    assert seen() == (0, False)
    ban(KELON, banned=True)
    assert seen() == (1, True)
    ban(KELON, banned=False)
    assert seen() == (0, False)


def test_a_familys_ban_reaches_uniques_that_were_seen_or_stored_as_cards():
    codes = ["ALT_CORE_B_AX_04_U_7", "ALT_CORE_B_AX_04_U_8"]
    import_printings(get_game("altered").row, [PrintingFacts(find(codes[0]))])
    assert [find(code).ban for code in codes] == ["", ""]
    ban(KELON, uniques_banned=True)
    assert [find(code).ban for code in (*codes, KELON)] == [*["banned on this site"] * 2, ""]


def test_an_import_that_changes_only_bans_or_nothing_rebuilds_nothing():
    bring("altered", {"a.json": [printing(HERON)]})
    catalogue, revision = get_game("altered").catalogue, get_game("altered").revision
    bring("altered", {"a.json": [printing(HERON)]})
    assert get_game("altered").revision == revision
    bring("altered", {"a.json": [printing(HERON, isSuspended=True)]}, None)
    assert (find(HERON).ban, get_game("altered").catalogue) == ("suspended", catalogue)


def test_a_refresh_replaces_the_catalogues_bans_and_no_others():
    bring("altered", {"a.json": [printing(HERON, isSuspended=True)]})
    bring("altered", {"my.csv": "name,type,status\nOwl,Spell,banned"}, None)
    listed = {"ALT_COREKS_B_AX_04_C": "suspended", "ALT_CORE_B_AX_99_C": "banned"}
    assert refresh_statuses(get_game("altered"), listed, date(2026, 11, 20)) == 2
    bans = [find(code).ban for code in (KELON, HERON, "OWL")]
    assert bans == ["suspended in the catalogue of 2026-11-20", "", "banned"]
    revision = get_game("altered").revision
    assert refresh_statuses(get_game("altered"), listed, date(2026, 11, 21)) == 0
    assert get_game("altered").revision == revision


def test_a_memo_is_bounded_by_the_bytes_of_its_keys_and_values():
    memo = Memo(most_bytes=100_000, most_entries=1000)
    for n in range(50):
        memo.add(("line", f"{n:5000}"), [{"html": f"{n:5000}"}])
    assert 5 <= len(memo.values) < 10
    assert ("line", f"{49:5000}") in memo.values


def test_a_huge_value_is_given_but_not_remembered(altered):
    altered.memo("small", str)
    assert len(altered.memo("huge", lambda: "x" * library.MEMO_BYTES)) == library.MEMO_BYTES
    assert (altered.remembers("small"), altered.remembers("huge")) == (True, False)
