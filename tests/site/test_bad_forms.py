"""Seeded nonsense in every field that a template names, sent to every page."""

import random
import re

import pytest

from tests.serving import ROOT
from tests.site.routes import KELON, make_private_things, path_for, patterns

TEMPLATES = "".join(
    path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.html")
)
FIELDS = sorted(
    set(re.findall(r'(?:name="|[?&;])([a-z_]+)[="]', TEMPLATES)) - {"csrfmiddlewaretoken"}
)
NONSENSE = [
    "",
    "\0",
    "-1",
    "0",
    "1",
    "2",
    "9" * 40,
    "1e9",
    "²",
    "<b>",
    "{",
    "a" * 300,
    "🎲",
    "%",
    "@1",
    KELON,
]
NONSENSE += ["altered", "shards", "standard", "on", "altered-muna"]
ENDS_THE_WALK = ("sign-out/", "/delete/", "/leave/")


@pytest.mark.slow
def test_no_page_breaks_on_nonsense(as_owner, settings):
    settings.RATE_LIMITS = {}
    things, dice = make_private_things(as_owner), random.Random(6)
    as_owner.raise_request_exception = False
    pages = [route for route in patterns() if not route.startswith("api/")]
    broken = {}
    for route in sorted(pages, key=lambda route: route.endswith(ENDS_THE_WALK)):
        path = path_for(route, things)
        for attempt in range(16):
            send = as_owner.post if attempt % 2 else as_owner.get
            fields = {name: dice.choice(NONSENSE) for name in FIELDS if dice.random() < 0.5}
            if attempt < 2:
                fields = dict.fromkeys(FIELDS, "\0")
            answer = send(path, fields, headers={"HX-Request": "true"} if attempt % 4 > 1 else {})
            if answer.status_code >= 500:
                broken[route] = answer.exc_info
        for place in range(1, path.count("/")):
            parts = path.split("/")
            parts[place] = dice.choice(["%00", "a%00b", "9" * 40, "%F0%9F%8E%B2"])
            if (answer := as_owner.get("/".join(parts))).status_code >= 500:
                broken["/".join(parts)] = answer.exc_info
    assert broken == {}
