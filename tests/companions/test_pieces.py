import pytest


def test_health_and_mastery_start_by_seat_and_stay_within_their_caps(match):
    table = match("shards", others=("Bo", "Cy"))
    assert (table.each("health"), table.each("mastery")) == ([50, 50, 50], [0, 1, 2])
    assert table.refusal("count", what="health", seat=1) == "Ada's Health: already at 50."
    table.tap("count", what="mastery", seat=2, amount=99)
    table.tap("count", what="health", seat=3, amount=-99)
    assert (table.each("health"), table.each("mastery")) == ([50, 50, 0], [0, 30, 2])
    assert table.each("out") == [False, False, True]


def test_the_page_shows_the_thresholds_reached(match):
    table = match("shards")
    table.tap("count", what="mastery", seat=1, amount=10)
    page = table.visitor.get(table.url).text
    assert page.count('class="reached"') == 2
    assert "You may recruit a Relic" in page


def test_a_retried_tap_counts_once_even_after_it_was_undone(match):
    table = match("shards")
    tap = {"key": "same", "what": "health", "seat": 1, "amount": -5}
    assert table.tap("count", **tap) == table.tap("count", **tap)
    table.undo()
    table.tap("count", **tap)
    assert table.each("health") == [50, 50]


def test_two_devices_may_use_the_same_key(match, as_other):
    table = match("shards")
    for device in (table, table.invite(as_other)):
        device.tap("count", key="1", what="health", seat=1, amount=-1)
    assert table.each("health") == [48, 50]


def test_undo_goes_back_tap_by_tap_and_only_the_tap_that_it_names(match):
    table = match("shards")
    first = table.tap("count", what="health", seat=1, amount=-3)["undo"]["id"]
    table.tap("count", what="health", seat=1, amount=9)
    assert "nothing was undone" in table.refusal("undo", at=first)
    table.undo()
    assert table.each("health") == [47, 50]
    table.undo()
    assert table.each("health") == [50, 50]
    assert table.refusal("undo", at=first) == "There is nothing to undo."


def test_capital_moves_as_far_as_there_is_any(match):
    table = match("tbdtcg")

    def move(what, **fields):
        pool = table.tap("transfer", what=what, **fields)["play"]["counters"]["pool"]
        return pool, table.each("reserve")

    assert move("take", seat=1, amount=3) == (7, [3, 3])
    assert move("steal", seat=1, opponent=2, amount=5) == (7, [6, 0])
    assert move("pay", seat=1, amount=2) == (9, [4, 0])
    assert move("mint", amount=4) == (13, [4, 0])
    assert move("burn", amount=20) == (0, [4, 0])
    assert table.refusal("transfer", what="take", seat=2) == "Pool: nothing left."


def test_time_particles_refresh_each_turn_and_vanish_after_the_sixth_step(match):
    table = match("shifters")
    table.tap("count", what="total", seat=1, amount=3)
    table.tap("count", what="total", seat=2, amount=2)
    table.tap("count", what="particles", seat=1, amount=-1)
    assert table.each("particles") == [2, 0]
    steps = [table.pass_turn("step")["play"]["step"] for _ in range(6)]
    assert steps == ["Deploy", "Move", "Confront", "Resolve", "Draw", "Markers"]
    assert table.each("particles") == [0, 2]
    table.pass_turn()
    assert table.each("particles") == [3, 0]
    assert table.tap("go_to_step", amount=3)["play"]["step"] == "Confront"


def test_a_timeline_reroll_costs_a_time_token(match):
    table = match("troopers", others=(), tokens=1)
    assert table.tap("roll", what="timeline")["play"]["rolls"]["timeline"] in {"1", "2", "3"}
    assert table.tap("reroll", what="timeline")["play"]["counters"] == {"tokens": 0}
    assert "nothing left" in table.refusal("reroll", what="timeline")


def test_the_calculator_answers_without_changing_the_table(match):
    table = match("troopers", others=())
    before, values = table.table, {"0-main-attack": 4, "0-main-health": 3}
    answer = table.visitor.api("POST", f"tables/{table.code}/calculator/", {"values": values})
    assert answer.json()["lines"][0]["chance"] == pytest.approx(2 / 6)
    assert table.table == before


def test_dusk_moves_the_markers_once_and_uses_the_regions_turned_over(match):
    table = match("altered")
    totals = {"0-hero-forest": 2, "1-companion-water": 1}
    table.tap("apply", at=0, values=totals)
    assert (table.each("hero"), table.each("companion")) == ([1, 0], [0, 1])
    assert "already applied" in table.refusal("apply", at=0, values=totals)
    table.tap("reveal", at=0, amount=3)  # Mountain, then Forest and Water
    assert "face up elsewhere" in table.refusal("reveal", at=2, amount=4)
    table.tap("reveal", at=2, amount=6)  # Forest and Mountain, then Water
    table.tap("apply", at=1, values=totals)
    assert (table.each("hero"), table.each("companion")) == ([1, 0], [0, 2])


def test_the_first_day_starts_at_noon_and_the_first_player_alternates(match):
    table = match("altered")
    assert table.table["play"]["step"] == "Noon"
    play = table.pass_turn()["play"]
    assert (play["round"], play["step"], play["active"]) == (2, "Morning", 2)
