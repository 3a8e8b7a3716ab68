from datetime import timedelta

import pytest
from django.utils import timezone

from cardsite.accounts.models import RateWindow
from rules.library import get_game
from rules.models import Card
from rules.one_offs.finding import find_card
from rules.one_offs.storing import store_cards
from rules.services import cards, daily
from rules.services.cards import look_up
from rules.services.models import LookUp, ServiceState
from tests.rules.imports.helpers import bring, printing
from tests.rules.one_offs.cast import KELON, code, real
from tests.stand_ins import unique

SIERRA = "ALT_CORE_B_AX_01_C"


def a_day_later():
    RateWindow.objects.all().delete()
    LookUp.objects.update(due=timezone.now())
    ServiceState.objects.update(quiet_until=None, refreshed=timezone.localdate() - timedelta(1))
    daily.catch_up()


def ban_of(card_code):
    return find_card(get_game("altered"), card_code).ban


def test_nothing_is_done_while_the_service_is_off(altered, django_assert_num_queries):
    daily.catch_up()
    with django_assert_num_queries(1):
        daily.catch_up()


def test_a_look_up_that_failed_is_retried_unasked(altered, services):
    services.add_card(unique(code(7), cost=7))
    services.fail("refuse")
    look_up(altered, [code(7)])
    services.fail(None)
    a_day_later()
    assert find_card(altered, code(7)).cost == 7


def test_a_card_that_the_service_never_has_is_given_up(altered, services):
    look_up(altered, [code(7)])
    for _ in range(cards.MISSES_KEPT + 2):
        a_day_later()
    assert (len(services.asked), LookUp.objects.count()) == (cards.MISSES_KEPT + 1, 0)


def test_bans_are_given_and_lifted_once_a_day_with_its_date(altered, services):
    Card.objects.filter(code=SIERRA).update(status="suspended")
    services.add_card(unique(KELON, isSuspended=True))
    daily.catch_up()
    RateWindow.objects.all().delete()
    daily.catch_up()
    assert len(services.requests) == 2
    assert ban_of(KELON).startswith("suspended")
    assert ban_of(KELON).endswith(str(timezone.localdate()))
    assert ban_of(SIERRA) == ""


def test_an_older_catalogues_bans_last_only_until_the_next_round(altered, services):
    daily.catch_up()
    bring("altered", {"old.json": [printing(KELON, isSuspended=True)]})
    assert ban_of(KELON).startswith("suspended")
    RateWindow.objects.all().delete()
    daily.catch_up()
    assert ban_of(KELON) == ""


def test_one_worker_acts_in_each_round(altered, services, monkeypatch):
    monkeypatch.setattr(daily, "ROUND_SECONDS", 2 * 10**9)
    daily.catch_up()
    ServiceState.objects.update(refreshed=None)
    daily.catch_up()
    assert len(services.requests) == 2


def test_the_uniques_that_players_use_follow_their_bans(altered, services):
    store_cards(altered, [real(7), real(8)])
    look_up(altered, [code(7)])
    services.add_card(unique(code(7), isSuspended=True))
    daily.catch_up()
    assert ban_of(code(7)) == f"suspended as of {timezone.localdate()}"
    assert services.asked == [[code(7)]]
    assert find_card(altered, code(7)).text == real(7).card.text


@pytest.mark.parametrize(
    "page",
    [
        {"member": [{"reference": KELON}], "totalItems": 3000},
        {"member": [{"reference": KELON, "isBanned": False, "isSuspended": False}]},
        {"member": [{"reference": "?"}]},
        {"error": "No"},
    ],
)
def test_a_doubtful_list_changes_no_ban_and_stops_no_look_up(altered, services, page, monkeypatch):
    Card.objects.filter(code=SIERRA).update(status="suspended")
    with monkeypatch.context() as patch:
        patch.setattr(services, "answer", lambda target, body: (200, page))
        daily.catch_up()
    assert list(Card.objects.exclude(status="").values_list("code", flat=True)) == [SIERRA]
    services.add_card(unique(code(7)))
    assert look_up(altered, [code(7)])
