"""With the real server."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.serving import Site

pytestmark = pytest.mark.slow


def started(client):
    code = client.post("/api/v1/tables/", json={"game": "tbdtcg"}).json()["code"]
    url = f"/api/v1/tables/{code}/"
    start = {"key": "start", "kind": "start", "values": {"turn_length": 3600}}
    client.post(f"{url}taps/", json=start).raise_for_status()
    return url


def test_twenty_writers_on_one_counter_lose_nothing_and_pass_once(site):
    def write(_):
        with site.guest() as client:
            client.post(f"{url}join/", json={}).raise_for_status()
            passed = client.post(f"{url}taps/", json={"key": "pass", "kind": "pass", "at": 1})
            for key in "aabbc":  # with retries
                tap = {"key": key, "kind": "count", "what": "pool", "amount": 1}
                client.post(f"{url}taps/", json=tap).raise_for_status()
        return passed.status_code

    with site.guest() as host, ThreadPoolExecutor(20) as pool:
        url = started(host)
        assert sorted(pool.map(write, range(20))) == [200] + [409] * 19
        play = host.get(url).json()["play"]
    assert (play["counters"]["pool"], play["moves"]) == (10 + 20 * 3, 2)


def test_a_running_clock_loses_no_time_when_the_server_is_killed(tmp_path):
    tap = {"key": "once", "kind": "count", "what": "pool"}
    with Site(tmp_path, workers=1) as site, site.guest() as host:
        earliest = time.time()
        url = started(host)
        latest = time.time()
        host.post(f"{url}taps/", json=tap).raise_for_status()
        site.stop()
        site.start()
        at_least = time.time() - latest
        play = host.post(f"{url}taps/", json=tap).json()["play"]
        at_most = time.time() - earliest
    assert play["clock"]["running"]
    assert at_least - 0.01 <= play["clock"]["used_ms"] / 1000 <= at_most + 0.01
    assert play["counters"]["pool"] == 11
