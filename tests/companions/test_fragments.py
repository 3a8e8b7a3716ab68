"""What phones share is drawn once, and is never out of date."""

import pytest

from companions.templatetags import fragments
from games import registry
from rules.memo import Memo


def redraw(device):
    return device.visitor.get(f"/tables/watch/{device.watch}/?version=0")


def drawn(answer):
    return {template.name for template in answer.templates}


def test_a_second_phone_draws_no_counter_or_log_again(match, as_other):
    host = match("tbdtcg")
    second = host.invite(as_other, seat=2)
    host.tap("edit_seat", seat=2, name="Drawn once")
    host.tap("count", what="legitimacy", seat=2, amount=-1)
    shared = {f"companions/{name}.html" for name in ("counter", "log", "seat_fields")}
    assert shared <= drawn(redraw(host))
    assert not shared & drawn(redraw(second))


@pytest.mark.parametrize("game", ["tbdtcg", "altered", "shards"])
def test_a_remembered_board_is_the_same_as_a_fresh_one(match, monkeypatch, game):
    host = match(game)
    redraw(host)
    host.tap("edit_seat", seat=2, name="<Cy>", leader="Mine")
    for counter in registry.companion(game)[0].counters:
        host.send("count", what=counter.key, seat=2)
    remembered = redraw(host).json()["html"]
    monkeypatch.setattr(fragments, "_drawn", Memo(0, 0))
    assert remembered == redraw(host).json()["html"]
    assert "&lt;Cy&gt;" in remembered
