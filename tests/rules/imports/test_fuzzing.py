"""Spoilt files raise only DataError, and whatever is accepted gives no error on its pages.

FUZZ_ROUNDS=20 runs twenty times as many.
"""

import json
import os
import random
import re
from contextlib import suppress

import pytest

from games.data import DataError
from rules.imports.files import files_in
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import read_pack
from rules.library import get_game
from tests.rules.imports.helpers import bring, bring_pack, example, pages, printing, zipped

pytestmark = [
    pytest.mark.slow,
    pytest.mark.django_db,
    pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_ROUNDS", "1")))),
]
WORDS = ["", " ", "-", "0", "é", "日本", "ß", "a/b", "..", "{}", "{C", "[[", "#", "%s", "(", "<b>"]
WORDS += ["x" * 100, "x" * 301, "ship", "captain", "name", "cost", "or", "win.cargo", "\u202e"]
NUMBERS = ["0", "1", "-1", "50", "999", "9999", "-9999", "1.5", "9" * 30]
VALUES = [*map(json.dumps, WORDS), *NUMBERS, "true", "[]", "{}", '[""]', r'"\u0000"', r'"a\nb"']


def spoil(rng, name, text):
    lines = text.split("\n")
    place = rng.randrange(len(lines))
    line, roll = lines[place], rng.random()
    if roll < 0.15:
        del lines[place : place + rng.choice((1, 1, 5))]
    elif roll < 0.2:
        lines.insert(rng.randrange(len(lines)), line)
    elif name.endswith(".csv"):
        cells = line.split(",")
        cells[rng.randrange(len(cells))] = rng.choice([*WORDS, *NUMBERS, '"', "\0"])
        lines[place] = ",".join(cells)
    elif values := list(re.finditer(r'"[^"]*"(?!:)|(?<=[=:] )\d+', line)):
        found = rng.choice(values)
        new = rng.choice(NUMBERS if found[0].isdigit() else VALUES)
        lines[place] = line[: found.start()] + new + line[found.end() :]
    else:
        start = rng.randint(0, len(line))
        lines[place] = line[:start] + rng.choice(WORDS) + line[start + rng.randrange(12) :]
    return "\n".join(lines)


def assert_pages_work(visitor, slug):
    for url, page in pages(visitor, slug):
        assert page.status_code == 200, url


def test_packs(as_owner, seed):
    """Accepted changes pile up, so that the pages are tried on a very odd pack."""
    rng, files, accepted = random.Random(seed), example(), 0
    for _ in range(300):
        name = rng.choice([*files, "game.toml", "game.toml", "cards.csv"])
        spoilt = files | {name: spoil(rng, name, files[name])}
        with suppress(DataError):
            pack = read_pack(files_in("a.zip", zipped(spoilt), PACK_FILES))
            files, slug, accepted = spoilt, pack.source.slug, accepted + 1
            if accepted % 20 == 0:
                bring_pack(files, replace=True)
    assert 20 < accepted < 280
    bring_pack(files, replace=True)
    assert_pages_work(as_owner, slug)


def test_card_sheets(as_owner, seed):
    bring_pack(example())
    rng, text, accepted = random.Random(seed), example()["cards.csv"], 0
    for _ in range(60):
        with suppress(DataError):
            bring("harbour-run", {"a.csv": (spoilt := spoil(rng, "a.csv", text))})
            text, accepted = spoilt, accepted + 1
    assert 5 < accepted < 60
    assert_pages_work(as_owner, "harbour-run")


def test_catalogues(stranger, seed):
    rng, code, accepted = random.Random(seed), "ALT_CORE_B_AX_90_C", 0
    text = json.dumps([printing(code, cardSubTypes=[{"reference": "BIRD"}])], indent=1)
    for _ in range(60):
        with suppress(DataError):
            bring("altered", {"a.json": spoil(rng, "a.json", text)})
            accepted += 1
            assert stranger.get(get_game("altered").card_url(code)).status_code == 200
    assert 0 < accepted < 60


def test_zips(seed):
    rng, whole, refused = random.Random(seed), zipped(example()), 0
    for _ in range(150):
        data = bytearray(whole)
        data[rng.choice((rng.randrange(len(data)), -rng.randrange(1, 450)))] = rng.randrange(256)
        try:
            read_pack(files_in("a.zip", bytes(data), PACK_FILES))
        except DataError:
            refused += 1
    assert refused > 50
