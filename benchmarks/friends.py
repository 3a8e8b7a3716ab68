"""What live matches between friends cost the other pages, and how soon a move shows."""

import random
import re
import time
from html.parser import HTMLParser
from multiprocessing.synchronize import Event
from statistics import median, quantiles

from benchmarks.harness import Bench, Browser
from benchmarks.meanwhile import SPELL_SECONDS, SPELLS, playing, slowdown

MATCHES, MOVE_SECONDS = 50, 10
GAMES = ("altered", "shards", "shifters", "tbdtcg")
TIMED_MOVES = 100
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
            self.send_move()
        elif self.poll and now >= self.polls_at:
            self.catch_up()
            self.polls_at = time.monotonic() + self.every

    def send_move(self) -> None:
        self._read(self.browser.submit(self.url, self.move, HX_Request="true"))

    def catch_up(self) -> bool:
        """Whether there was news."""
        if not (self.poll and self.browser.get(self.poll)):
            return False
        self._read(self.browser.send("GET", f"{self.url}?since={self.step}", HX_Request="true"))
        return True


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


def _seat_two(port: int, game: str, dice: random.Random) -> list[_Device]:
    host, friend = Browser(port).as_guest(), Browser(port).as_guest()
    match = host.api("POST", "matches/", {"game": game, "players": ["human", "friend"]})
    friend.api("POST", "matches/join/", {"key": match["invites"][0]["key"]})
    pair = [_Device(browser, match["id"], dice) for browser in (host, friend)]
    if not (all(each.poll for each in pair) and any(each.move for each in pair)):
        raise RuntimeError("The board has no poll, or no options.")
    return pair


def _delays(port: int) -> list[float]:
    """From a tap to the other's board, at the worst: the move is stored just after a poll.

    That is the move, the poll that missed it, the page's interval, the next poll and the board.
    """
    delays, dice = list[float](), random.Random(1)
    for game in GAMES:
        pair = _seat_two(port, game, dice)
        for _ in range(TIMED_MOVES // len(GAMES)):
            mover, other = pair if pair[0].move else pair[::-1]
            if not mover.move:
                break  # the match has ended
            began, interval = time.perf_counter(), other.every
            was_early = other.catch_up()
            mover.send_move()
            if was_early or not other.catch_up():
                raise RuntimeError("A poll didn't follow the moves.")
            delays.append(time.perf_counter() - began + interval)
    return delays


def _play(port: int, ready: Event, running: Event) -> None:
    devices, dice = list[_Device](), random.Random(0)
    for number in range(MATCHES):
        devices += _seat_two(port, GAMES[number % len(GAMES)], dice)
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
    with playing(bench, _play) as running:
        ratio = slowdown(bench, running)
        delays = _delays(bench.site.port)
    name = f"Other pages while {MATCHES} matches between friends run"
    bench.at_most(name, ratio, 1.5, "times")
    name = "A move reaches the other device meanwhile, if it just misses a poll"
    bench.note(f"{name}: median", f"{median(delays):.2f} s")
    bench.at_most(f"{name}: 95th percentile", quantiles(delays, n=20)[-1], 1, "s")
