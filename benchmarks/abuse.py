"""Odd and oversized requests: what each costs the real server. It reads Linux's /proc.

A case prepares what it needs, and gives the function that makes its requests. Only that is
measured, and it raises at a wrong answer. To add a case, name it in `CASES` or call `measure`.
"""

import json
import os
import socket
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx

from benchmarks.harness import Bench
from cardsite import limits

CPU_SECONDS, MEGABYTES = 1, 50
STALLED_UPLOADS = 200
JSON = {"Content-Type": "application/json"}

Act = Callable[[], object]
Case = Callable[[httpx.Client], Act]  # given a client that is a new guest


def expect(status: int, answer: httpx.Response) -> httpx.Response:
    if answer.status_code != status:
        raise RuntimeError(f"{answer.url} gave {answer.status_code}: {answer.text[:300]}")
    return answer


def _new_deck(guest: httpx.Client, **fields: Any) -> dict[str, Any]:
    return expect(201, guest.post("/api/v1/decks/", json={"game": "altered", **fields})).json()


def _chunked(size: int, status: int) -> Case:
    def case(guest: httpx.Client) -> Act:
        path = f"/api/v1/decks/{_new_deck(guest, name='Whole')['id']}/"
        pieces = [b'{"name": "In pieces"}', *[b" " * 16 * limits.KB] * (size // (16 * limits.KB))]

        def act() -> None:
            expect(status, guest.patch(path, content=iter(pieces), headers=JSON))
            if (guest.get(path).json()["name"] == "In pieces") != (status == 200):
                raise RuntimeError("The answer doesn't say what became of the deck.")

        return act

    return case


def _stalled_uploads(guest: httpx.Client) -> Act:
    head = "POST /api/v1/decks/ HTTP/1.1\r\nHost: localhost\r\n"
    start = f"{head}Content-Length: {limits.REQUEST_BYTES}\r\n\r\n".encode() + b" " * 500_000

    def act() -> None:
        with ExitStack() as uploads:
            for _ in range(STALLED_UPLOADS):
                upload = socket.create_connection((guest.base_url.host, guest.base_url.port), 10)
                uploads.enter_context(upload).sendall(start)
            for _ in range(10):  # each on a new connection, so as to meet every worker
                expect(200, guest.get("/healthz", headers={"Connection": "close"}, timeout=10))

    return act


def _notes(text: str) -> Case:
    def case(guest: httpx.Client) -> Act:
        deck = _new_deck(guest, name="Noted", sharing="public")

        def act() -> None:
            expect(200, guest.patch(f"/api/v1/decks/{deck['id']}/", json={"notes": text}))
            expect(200, guest.get(deck["url"]))

        return act

    return case


def _tags(tag: object, count: int) -> Case:
    def case(guest: httpx.Client) -> Act:
        body = json.dumps({"game": "altered", "tags": [tag] * count}, separators=(",", ":"))
        return lambda: expect(400, guest.post("/api/v1/decks/", content=body, headers=JSON))

    return case


def _huge_deck(route: str, request: Callable[[str], dict[str, Any]]) -> Case:
    def case(guest: httpx.Client) -> Act:
        query = {"q": "(f:axiom or f:bravos or f:lyra) -t:hero -t:token", "page_size": 200}
        pages = (
            expect(200, guest.get("/api/v1/games/altered/cards/", params=query | {"page": page}))
            for page in (1, 2, 3, 4)
        )
        codes = [card["code"] for page in pages for card in page.json()["results"]][:603]
        decklist = "\n".join(f"{limits.QUANTITY} {code}" for code in codes)
        deck = _new_deck(guest, format="limited", decklist=f"1 ALT_CORE_B_AX_01_C\n{decklist}")
        if (deck["verdict"]["total"], deck["verdict"]["legal"]) != (602_398, True):
            raise RuntimeError(f"This is not the legal deck that was meant: {deck['verdict']}")

        def act() -> None:
            answer = expect(400, guest.post(f"/api/v1/{route}/", json=request(deck["id"])))
            if "602,398" not in answer.text:
                raise RuntimeError(f"It was refused for another reason: {answer.text}")

        return act

    return case


CASES: dict[str, Case] = {
    "A chunked body of 7 MB": _chunked(7 * limits.MB, 200),
    "A chunked body of 24 MB": _chunked(24 * limits.MB, 413),
    f"{STALLED_UPLOADS} stalled uploads": _stalled_uploads,
    "Notes of huge tables": _notes(
        ("|" + "a|" * 256 + "\n|" + "-|" * 256 + "\n" + "x\n" * 256 + "\n") * 12
    ),
    "Notes that repeat a long link": _notes("[a]: /" + "x" * 9900 + "\n\n" + "[a] " * 2490),
    "300,000 tags": _tags("", 300_000),
    "8 MB of empty lists": _tags([], 2_700_000),
    "A match with a deck of 602,398 cards": _huge_deck(
        "matches", lambda deck: {"game": "altered", "decks": [deck]}
    ),
    "A playtest of that deck": _huge_deck("playtests", lambda deck: {"deck": deck}),
}


def run(bench: Bench) -> None:
    for name, case in CASES.items():
        measure(bench, name, case)


def measure(bench: Bench, name: str, case: Case) -> None:
    with bench.site.guest() as guest:
        act = case(guest)
        _warm(guest)
        processes = _processes(bench)
        for process in processes:
            (process / "clear_refs").write_text("5")  # forgets the peak of its memory
        seconds, megabytes = sum(map(_cpu_seconds, processes)), sum(map(_peak, processes))
        act()
        processes = _processes(bench)
        seconds = sum(map(_cpu_seconds, processes)) - seconds
        megabytes = sum(map(_peak, processes)) - megabytes
    bench.at_most(f"{name}: time", seconds, CPU_SECONDS, "s of CPU")
    bench.at_most(f"{name}: memory", megabytes, MEGABYTES, "MB")


def _warm(guest: httpx.Client) -> None:
    """A worker's first request loads its catalogue, which is no part of any case."""
    for _ in range(10):
        expect(200, guest.get("/decks/altered-axiom/", headers={"Connection": "close"}))


def _processes(bench: Bench) -> list[Path]:
    rows = subprocess.check_output(["ps", "-A", "-o", "pgid=,pid="], text=True).splitlines()
    group = str(bench.site.process.pid)
    return [Path("/proc", pid) for each, pid in map(str.split, rows) if each == group]


def _cpu_seconds(process: Path) -> float:
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _peak(process: Path) -> float:
    return int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
