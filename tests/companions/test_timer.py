import pytest


@pytest.fixture
def timer(match):
    return match("tbdtcg")


def clock(device):
    return device.table["play"]["clock"]


@pytest.mark.parametrize(
    ("seconds", "turn_left", "bank", "owed"),
    [
        (0, 15, 15, 0),
        (15, 0, 15, 0),
        (20, 0, 10, 0),
        (44.999, 0, 0, 0),
        (45, 0, 0, 1),
        (60, 0, 0, 2),
    ],
)
def test_a_turn_uses_its_length_then_the_bank_then_earns_penalties(
    timer, time, seconds, turn_left, bank, owed
):
    time.passes(seconds)
    assert clock(timer)["turn_left_ms"] == turn_left * 1000
    assert timer.each("bank_ms") == [bank * 1000, 15_000]
    assert timer.each("owed") == [owed, 0]


def test_the_bank_never_refills_so_the_next_penalty_comes_sooner(timer, time):
    time.passes(31)
    timer.pass_turn()
    timer.pass_turn()
    assert clock(timer)["turn_left_ms"] == 15_000
    time.passes(30)
    assert timer.each("owed") == [1, 0]


def test_a_penalty_is_owed_until_paid_and_is_paid_once(match, time):
    timer = match("tbdtcg", turn_length=10, bank=0, penalty=2)
    time.passes(20)
    timer.tap("pay_penalty", seat=1, amount=2)
    assert timer.refusal("pay_penalty", seat=1, amount=2) == "Ada has nothing to pay."
    time.passes(10)
    timer.pass_turn()
    assert timer.each("owed") == [2, 0]


def test_a_pause_stops_time_and_play_resumes_from_the_same_second(timer, time):
    time.passes(4)
    timer.tap("pause")
    time.passes(3600)
    timer.tap("pause")
    assert timer.refusal("pass", at=1) == "The match is paused."
    timer.tap("resume")
    time.passes(1)
    timer.tap("resume")
    assert clock(timer) == {"running": True, "used_ms": 5000, "turn_left_ms": 10_000}


def test_two_taps_meant_for_one_turn_pass_once(timer):
    timer.tap("pass", at=1)
    late = timer.send("pass", at=1)
    assert (late.status_code, late.json()["play"]["active"]) == (409, 2)
    assert "`at`" in timer.refusal("pass", status=400)


def test_undoing_a_pass_gives_the_turn_back_at_the_second_it_was_passed(timer, time):
    time.passes(3)
    timer.tap("count", what="legitimacy", seat=1, amount=-1)
    time.passes(17)
    timer.pass_turn()
    time.passes(40)
    timer.undo()
    assert (timer.table["play"]["active"], timer.each("bank_ms")) == (1, [10_000, 15_000])
    timer.undo()
    assert (clock(timer)["used_ms"], timer.each("legitimacy")) == (20_000, [20, 20])


def test_a_server_clock_set_back_shows_no_negative_time(timer, time):
    time.passes(-60)
    assert clock(timer)["used_ms"] == 0


def test_attrition_falls_due_when_everyone_has_had_a_turn_and_is_applied_once(timer):
    assert timer.pass_turn()["play"]["upkeep_due"] == 0
    assert timer.pass_turn()["play"]["upkeep_due"] == 1
    assert timer.tap("upkeep", at=1)["play"]["counters"] == {"pool": 14}
    assert timer.refusal("upkeep", at=1) == "Attrition is already done."
    assert timer.each("legitimacy") == [19, 19]


def test_the_host_may_have_the_clock_stop_for_attrition(match):
    timer = match("tbdtcg", attrition_pause=1)
    assert timer.pass_turn()["play"]["clock"]["running"]
    assert not timer.pass_turn()["play"]["clock"]["running"]


def test_a_player_who_is_out_is_skipped_and_their_reserve_returns_to_the_pool(match):
    timer = match("tbdtcg", others=("Bo", "Cy"))
    timer.tap("count", what="legitimacy", seat=2, amount=-20)
    play = timer.pass_turn()["play"]
    assert (play["active"], play["counters"]["pool"]) == (3, 13)


def test_the_clock_stops_when_one_player_is_left(timer):
    table = timer.tap("sit_out", seat=2)
    assert (table["status"], table["play"]["clock"]["running"]) == ("over", False)
    assert timer.refusal("resume") == "The match is over."
    assert timer.tap("sit_out", seat=2, amount=0)["status"] == "playing"


def test_attritions_that_were_not_applied_add_up(timer):
    for _ in range(6):
        play = timer.pass_turn()["play"]
    assert (play["upkeep_due"], play["upkeeps"]) == (3, 3)
    assert "Apply Attrition ×3" in timer.page
    assert timer.tap("upkeep", at=1, amount=0)["play"]["upkeeps"] == 2
    assert timer.refusal("upkeep", at=1) == "Attrition is already done."
    play = timer.tap("upkeep", at=3)["play"]
    assert (play["upkeep_due"], play["counters"], timer.each("legitimacy")) == (
        0,
        {"pool": 18},
        [18, 18],
    )


def test_a_second_attrition_does_not_put_out_the_winner_of_the_first(match):
    timer = match("tbdtcg", legitimacy=2)
    timer.tap("count", what="legitimacy", seat=2, amount=-1)
    for _ in range(4):
        timer.pass_turn()
    assert timer.tap("upkeep")["result"]["winners"] == [1]


@pytest.mark.parametrize("how", ["leaves", "concedes", "is put out by a slip"])
def test_a_player_who_comes_back_has_their_reserve(match, as_other, how):
    timer = match("tbdtcg", others=("Bo", "Cy"))
    go, come_back = {
        "leaves": (timer.invite(as_other, seat=2).leave, lambda: timer.invite(as_other, seat=2)),
        "concedes": (
            lambda: timer.tap("sit_out", seat=2),
            lambda: timer.tap("sit_out", seat=2, amount=0),
        ),
        "is put out by a slip": (
            lambda: timer.tap("count", what="legitimacy", seat=2, amount=-20),
            lambda: timer.tap("count", what="legitimacy", seat=2),
        ),
    }[how]
    go()
    assert (timer.each("reserve"), timer.table["play"]["counters"]) == ([0, 0, 3], {"pool": 13})
    come_back()
    assert (timer.each("reserve"), timer.table["play"]["counters"]) == ([0, 3, 3], {"pool": 10})


def test_the_log_says_if_the_pool_cannot_cover_a_returning_reserve(match):
    timer = match("tbdtcg", others=("Bo", "Cy"))
    timer.tap("sit_out", seat=2)
    timer.tap("transfer", what="take", seat=1, amount=12)
    [entry, *_] = timer.tap("sit_out", seat=2, amount=0)["log"]
    assert entry["text"] == "Bo is back in. The Pool was 2 short of their Reserve."
    assert timer.each("reserve") == [12, 3, 3]


def test_a_late_pause_or_resume_does_not_land_on_another_turn(timer):
    timer.pass_turn()
    assert "earlier turn" in timer.refusal("pause", turn=1)
    assert not timer.tap("pause", turn=2)["play"]["clock"]["running"]
    assert "earlier turn" in timer.refusal("resume", turn=1)


def test_a_late_tap_does_not_land_on_the_next_match(timer):
    number = timer.table["play"]["match"]
    timer.tap("lobby")
    timer.tap("start")
    assert "has ended" in timer.refusal("pass", at=1, match=number)
    timer.tap("pass", at=1, match=number + 1)


def test_every_answer_to_a_page_tells_the_time(timer, time):
    watch, browser = f"/tables/watch/{timer.watch}/", timer.visitor
    stale = {"key": "k", "kind": "pass", "at": 9}
    answers = [
        browser.get(watch),
        browser.get(watch, {"version": timer.table["version"]}),
        browser.post(f"{timer.url}tap/", stale, headers={"HX-Request": "true"}),
    ]
    assert [each.status_code for each in answers] == [200, 204, 409]
    assert {each["Table-Time"] for each in answers} == {str(time.now)}
