"""What live matches between friends cost the other pages."""

import random
import re
import time
from contextlib import ExitStack
from html.parser import HTMLParser
from multiprocessing import get_context
from multiprocessing.synchronize import Event
from statistics import median

from benchmarks.harness import Bench, Browser
from benchmarks.tables import PAGES, SPELL_SECONDS, SPELLS

MATCHES, MOVE_SECONDS = 50, 10
GAMES = ("altered", "shards", "shifters", "tbdtcg")
TICK_SECONDS = 0.005
_TAGS = re.compile(r'<[^<>]*(?:id="live"|name="version"|name="option")[^<>]*>')


class _Device:
    """Does what a player's page does: it polls, fetches the board when told to, and moves."""

    def __init__(self, browser: Browser, match_id: str, dice: random.Random) -> None:
        self.browser, self.url, self.dice = browser, f"/play/{match_id}/", dice
        self._read(browser.get(self.url))
        self.polls_at = time.monotonic() + dice.random() * self.every

    def _read(self, html: bytes) -> None:
        board = _Board(html.decode())
        self.poll, self.every = board.live.get("data-poll"), board.every
        self.step, self.move = board.live.get("data-last-step", ""), board.move(self.dice)
        self.moves_at = time.monotonic() + self.dice.uniform(0, 2 * MOVE_SECONDS)

    def act(self, now: float) -> None:
        if self.move and now >= self.moves_at:
            self._read(self.browser.submit(self.url, self.move, HX_Request="true"))
        elif self.poll and now >= self.polls_at:
            if self.browser.get(self.poll):
                news = f"{self.url}?since={self.step}"
                self._read(self.browser.send("GET", news, HX_Request="true"))
            self.polls_at = time.monotonic() + self.every


class _Board(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.live: dict[str, str] = {}
        self.version, self.options = "", list[str]()
        # Only the tags that matter, so that the players' side takes little of the machine.
        self.feed("".join(_TAGS.findall(html)))
        self.every = int(self.live.get("data-every", 0)) / 1000

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if given.get("id") == "live":
            self.live = given
        elif given.get("name") == "version":
            self.version = given["value"]
        elif given.get("name") == "option":
            self.options.append(given["value"])

    def move(self, dice: random.Random) -> dict[str, str]:
        return (
            {"version": self.version, "option": dice.choice(self.options)} if self.options else {}
        )


def _play(port: int, ready: Event, running: Event) -> None:
    devices, dice = list[_Device](), random.Random(0)
    for number in range(MATCHES):
        host, friend = Browser(port).as_guest(), Browser(port).as_guest()
        asked = {"game": GAMES[number % len(GAMES)], "players": ["human", "friend"]}
        match = host.api("POST", "matches/", asked)
        friend.api("POST", "matches/join/", {"key": match["invites"][0]["key"]})
        pair = [_Device(browser, match["id"], dice) for browser in (host, friend)]
        if not (all(each.poll for each in pair) and any(each.move for each in pair)):
            raise RuntimeError("The board has no poll, or no options.")
        devices += pair
    ready.set()
    ends = time.monotonic() + 4 * SPELLS * SPELL_SECONDS
    while time.monotonic() < ends:
        began = time.monotonic()
        running.wait(ends - began)
        paused = time.monotonic() - began
        for device in devices:
            device.polls_at, device.moves_at = device.polls_at + paused, device.moves_at + paused
            device.act(time.monotonic())
        time.sleep(TICK_SECONDS)


def run(bench: Bench) -> None:
    context = get_context("spawn")
    ready, running = context.Event(), context.Event()
    players = context.Process(target=_play, args=(bench.site.port, ready, running), daemon=True)
    times: dict[bool, list[float]] = {False: [], True: []}
    with ExitStack() as stack:
        players.start()
        stack.callback(players.kill)
        if not ready.wait(240):
            raise RuntimeError("The matches didn't start.")
        reader = Browser(bench.site.port)
        for spell in range(SPELLS):
            busy, ends = spell % 2 == 1, time.monotonic() + SPELL_SECONDS
            running.set() if busy else running.clear()
            while time.monotonic() < ends:
                for path in PAGES:
                    reader.get(path)
                    times[busy].append(reader.seconds)
        if not players.is_alive():
            raise RuntimeError("The matches stopped early.")
    name = f"Other pages while {MATCHES} matches between friends run"
    bench.at_most(name, median(times[True]) / median(times[False]), 1.5, "times")
