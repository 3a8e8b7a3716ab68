"""A lean HTTP client, and medians taken in turn with the floor."""

import gzip
import json
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from tests.serving import Site

WARM_UP, ROUNDS = 30, 300


class Floor(Site):
    serve = (sys.executable, "-m", "benchmarks.floor")


class Browser:
    """One kept-alive connection with cookies. It asks for gzip, as browsers do."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies: dict[str, str] = {}
        self.seconds = 0.0  # of the last request, up to its last byte
        self.location = ""

    def send(self, method: str, path: str, body: str | None = None, **headers: str) -> bytes:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["Accept-Encoding"] = "gzip"
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
            headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        payload = None if body is None else body.encode()
        began = time.perf_counter()
        self.connection.request(method, path, payload, headers)
        response = self.connection.getresponse()
        content = response.read()
        self.seconds = time.perf_counter() - began
        for line in response.headers.get_all("Set-Cookie") or ():
            self.cookies |= {name: each.coded_value for name, each in SimpleCookie(line).items()}
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        if response.status >= 400:
            raise RuntimeError(f"{method} {path} gave {response.status}: {content[:300]!r}")
        self.location = response.headers["Location"] or ""
        return content

    def get(self, path: str) -> bytes:
        return self.send("GET", path)

    def submit(self, path: str, fields: Mapping[str, Any], **headers: str) -> bytes:
        form = "application/x-www-form-urlencoded"
        return self.send("POST", path, urlencode(fields), Content_Type=form, **headers)

    def api(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Any:
        text = None if body is None else json.dumps(body)
        answer = self.send(method, f"/api/v1/{path}", text, Content_Type="application/json")
        return json.loads(answer) if answer else None

    def as_guest(self) -> "Browser":
        """Becomes a guest as people do, by making a first deck."""
        self.get("/decks/new/")
        self.submit("/decks/new/", {"leader": ""})
        return self


@dataclass
class Bench:
    site: Site
    floor: Browser
    slack: float = 1  # targets are this many times looser
    missed: list[str] = field(default_factory=list)
    catalogue: Path = Path()  # what the site has imported

    def floor_seconds(self) -> float:
        self.floor.get("/healthz")
        return self.floor.seconds

    def in_floors(self, cases: Mapping[str, Callable[[int], float]]) -> dict[str, float]:
        """Each case takes the round's number, makes one request, and gives its seconds."""
        floors: list[float] = []
        times: dict[str, list[float]] = {name: [] for name in cases}
        for number in range(WARM_UP + ROUNDS):
            for name, case in cases.items():
                floor, seconds = self.floor_seconds(), case(number)
                if number >= WARM_UP:
                    floors.append(floor)
                    times[name].append(seconds)
        self.note("The floor", f"{median(floors) * 1000:.2f} ms")
        return {name: median(each) / median(floors) for name, each in times.items()}

    def note(self, name: str, figure: str, target: str = "") -> None:
        print(f"| {name} | {figure} | {target} |", flush=True)

    def at_most(self, name: str, value: float, most: float, unit: str = "floors") -> None:
        self._judge(name, value, unit, f"≤ {most * self.slack:g}", value <= most * self.slack)

    def at_least(self, name: str, value: float, least: float, unit: str) -> None:
        self._judge(name, value, unit, f"≥ {least / self.slack:.3g}", value >= least / self.slack)

    def _judge(self, name: str, value: float, unit: str, target: str, met: bool) -> None:
        self.note(name, f"{value:.3g} {unit}", target + " **missed**" * (not met))
        self.missed += [name] * (not met)
