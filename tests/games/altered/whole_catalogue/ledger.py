"""`rulings.toml`: what became of each official ruling."""

from hashlib import sha256
from pathlib import Path

import pytest

from games.data import read_toml
from games.spec import Data


class LeftOut(Data, frozen=True):
    reason: str
    rulings: list[str]


class Ledger(Data, frozen=True):
    scenarios: dict[str, list[str]]
    left_out: list[LeftOut]
    unmet: dict[str, str]


LEDGER = read_toml(Path(__file__).with_name("rulings.toml"), Ledger)


def digest(ruling):
    words = f"{ruling.question} {ruling.answer}".split()
    return sha256(" ".join(words).encode()).hexdigest()[:8]


def case(key):
    """A scenario as a test's parameter. One that is listed as unmet must fail."""
    reason = LEDGER.unmet.get(key)
    return pytest.param(
        key, marks=[pytest.mark.xfail(reason=reason, strict=True)] if reason else []
    )
