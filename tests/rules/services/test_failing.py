"""However a service fails, the site goes on, and soon."""

import socket
import threading
import time
from datetime import timedelta
from email.utils import formatdate

import httpx
import pytest
from django.utils import timezone

from rules import connecting
from rules.services import client
from rules.services.cards import look_up
from rules.services.decks import LinkError, fetch_deck
from rules.services.models import LookUp, ServiceState
from tests.rules.one_offs.cast import KELON, code
from tests.serving import free_port
from tests.stand_ins import FAULTS, unique

REASONS = {
    "refuse": "it answered 500",
    "busy": "it answered 429",
    "nonsense": "its answer makes no sense",
    "wrong shape": "its answer makes no sense",
    "hang": "it didn't answer in time",
    "drip": "it didn't answer in time",
    "huge": "its answer is too large",
    "redirect": "it answered 302",
    "drop": "it can't be reached",
}


def state():
    return ServiceState.objects.get(kind="cards")


def quiet_minutes():
    return round((state().quiet_until - timezone.now()) / timedelta(minutes=1))


def wait_it_out():
    ServiceState.objects.update(quiet_until=timezone.now())


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failing_service_is_left_alone_and_then_asked_again(altered, services, fault):
    services.add_card(unique(code(7)))
    services.fail(fault)
    with client.waiting_at_most(0.4 if fault in ("hang", "drip") else 30):
        assert not look_up(altered, [code(7)])
    assert state().fault == REASONS[fault]
    services.fail(None)
    assert not look_up(altered, [code(7)])
    assert LookUp.objects.get().misses == 0
    wait_it_out()
    assert look_up(altered, [code(7)])
    assert (state().fault, state().failures) == ("", 0)
    assert {path for _, path, _ in services.requests} == {"/api/cards/batch"}


def test_it_is_left_alone_longer_each_time_or_as_long_as_it_asks(altered, services):
    minutes = []
    for fault in ("refuse", "refuse", "refuse", "busy"):
        services.fail(fault)
        look_up(altered, [code(7)])
        minutes.append(quiet_minutes())
        wait_it_out()
    assert minutes == [1, 2, 4, 30]


def test_a_name_that_never_resolves_is_walked_away_from(altered, services, monkeypatch):
    def never(*address, **options):
        services.closing.wait()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", never)
    with client.waiting_at_most(0.4):
        assert not look_up(altered, [code(7)])
    assert state().fault == "it didn't answer in time"


def test_a_drip_leaves_no_thread_behind(altered, services):
    before = set(threading.enumerate())
    services.fail("drip")
    with client.waiting_at_most(0.4):
        look_up(altered, [code(7)])
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive()


def test_a_closed_port_is_a_failure_like_any_other(altered, monkeypatch):
    monkeypatch.setenv("CARDSITE_ALTERED_CARDS_URL", f"http://127.0.0.1:{free_port()}")
    assert not look_up(altered, [code(7)])
    assert state().fault == "it can't be reached"


def test_a_link_and_its_cards_share_one_allowance_of_time(altered, services):
    link = services.add_deck({KELON: 1})
    services.fail("hang")
    with client.waiting_at_most(0.4):
        with pytest.raises(LinkError, match="didn't answer in time"):
            fetch_deck(altered, link)
        assert not look_up(altered, [code(7)])
    assert services.asked == []
    assert LookUp.objects.get().due <= timezone.now()


def test_the_site_asks_only_so_often(altered, services, monkeypatch):
    monkeypatch.setattr(client, "ASKS_A_MINUTE", 2)
    for now, serial in [(60, 1), (61, 2), (119, 3), (120, 4)]:
        monkeypatch.setattr(time, "time", lambda now=now: now)
        look_up(altered, [code(serial)])
    assert services.asked == [[code(1)], [code(2)], [code(4)]]


def test_a_service_on_this_machine_needs_no_proxy(altered, services, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{free_port()}")
    services.add_card(unique(code(7)))
    assert look_up(altered, [code(7)])


def test_retry_after_is_seconds_or_a_date():
    def read(value):
        return connecting.retry_after(httpx.Response(429, headers={"Retry-After": value}))

    assert (read("120"), read("soon"), read("-1"), read(formatdate(0))) == (120, None, None, 0)
    assert read(formatdate(time.time() + 600, usegmt=True)) == pytest.approx(600, abs=30)
