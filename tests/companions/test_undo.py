import json

import pytest

from companions.models import Receipt, Table

ADDED_SINCE_RELEASE = {
    *("effects", "upkeep_from", "returned", "declared", "left", "player", "match", "started"),
    *("entries", "edits", "takeovers", "origin", "finished"),
}


def as_released(text):
    def drop(fields):
        return {name: value for name, value in fields.items() if name not in ADDED_SINCE_RELEASE}

    return json.dumps(json.loads(text, object_hook=drop))


@pytest.fixture(params=["stored now", "stored by 0.1.0"])
def store(request):
    """Rewrites the table and its history in that release's shape."""

    def rewrite():
        if request.param == "stored now":
            return
        for receipt in Receipt.objects.exclude(before=""):
            Receipt.objects.filter(pk=receipt.pk).update(before=as_released(receipt.before))
        Table.objects.update(state=as_released(Table.objects.get().state))

    return rewrite


@pytest.fixture
def timer(match):
    return match("tbdtcg", others=("Bo", "Cy"))


def turn(table):
    play = table.table["play"]
    return play["active"], play["clock"]["used_ms"], table.each("bank_ms"), table.each("owed")


def test_undoing_a_take_by_one_who_left_leaves_the_next_turn_alone(timer, time, as_other, store):
    bo = timer.invite(as_other, seat=2)
    timer.tap("transfer", what="take", seat=1, amount=3)
    time.passes(20)
    timer.leave()
    time.passes(50)
    store()
    bo.undo()
    assert turn(bo) == (2, 50_000, [10_000, 0, 15_000], [0, 1, 0])
    bo.tap("sit_out", seat=1, amount=0)
    assert (bo.each("reserve"), bo.table["play"]["counters"]) == ([0, 3, 3], {"pool": 10})


def test_undoing_a_pass_gives_the_turn_back_though_the_next_player_left(timer, time, store):
    time.passes(20)
    timer.pass_turn()
    timer.tap("sit_out", seat=2)
    time.passes(5)
    store()
    timer.undo()
    assert turn(timer) == (1, 20_000, [10_000, 15_000, 15_000], [0, 0, 0])


def test_undoing_a_pass_by_one_who_left_gives_nobody_a_fresh_turn(timer, time, store):
    timer.pass_turn()
    time.passes(50)
    timer.tap("sit_out", seat=1)
    store()
    assert "the turn stays where it is" in timer.undo()["log"][0]["text"]
    assert turn(timer) == (2, 50_000, [15_000, 0, 15_000], [0, 1, 0])


def test_undoing_the_tap_that_put_the_active_player_out_gives_their_turn_back(timer, time, store):
    time.passes(4)
    timer.tap("count", what="legitimacy", seat=1, amount=-20)
    time.passes(9)
    store()
    timer.undo()
    assert turn(timer)[:2] == (1, 4000)


def test_undoing_a_payment_after_the_turn_moved_on_owes_it_again(timer, time, store):
    time.passes(45)
    timer.tap("pay_penalty", seat=1)
    time.passes(15)
    timer.tap("sit_out", seat=1)
    store()
    timer.undo()
    assert timer.each("owed") == [2, 0, 0]


def test_undoing_an_attrition_keeps_the_one_that_fell_due_since(timer, store):
    for _ in range(5):
        timer.pass_turn()
    timer.tap("upkeep")
    timer.tap("sit_out", seat=3)
    store()
    play = timer.undo()["play"]
    assert (play["round"], play["upkeeps"], timer.each("legitimacy")) == (3, 2, [20, 20, 20])


def test_undo_leaves_the_next_player_their_particles(match, store):
    table = match("shifters", others=("Bo", "Cy"))
    table.tap("count", what="total", seat=2, amount=2)
    table.tap("count", what="total", seat=1, amount=3)
    table.tap("sit_out", seat=1)
    store()
    table.undo()
    assert (table.each("total"), table.each("particles")) == ([0, 2, 0], [0, 2, 0])


def test_undo_restarts_a_clock_that_the_tap_stopped_but_not_one_that_was_paused(match, time):
    timer = match("tbdtcg")
    timer.tap("count", what="legitimacy", seat=2, amount=-20)
    time.passes(5)
    assert timer.undo()["play"]["clock"] == {"running": True, "used_ms": 0, "turn_left_ms": 15_000}
    timer.pass_turn()
    timer.tap("pause")
    assert not timer.undo()["play"]["clock"]["running"]


def test_after_play_again_those_who_left_have_no_seat_and_those_who_conceded_do(
    timer, as_other, store
):
    timer.invite(as_other, seat=2).leave()
    timer.tap("sit_out", seat=3)
    store()
    timer.tap("lobby")
    assert timer.each("name") == ["Ada", "Cy"]
