import pytest


@pytest.fixture
def phones(match, as_other):
    ada = match("altered")
    return ada, ada.invite(as_other, seat=2)


def entries(phone):
    return phone.table["play"]["entries"]


def travel(phone, *steps):
    for seat, amount in enumerate(steps, 1):
        phone.tap("count", what="hero", seat=seat, amount=amount)


def test_each_phone_enters_its_half_and_both_see_one_answer(phones):
    ada, bo = phones
    ada.tap("enter", values={"0-hero-forest": 2})
    bo.tap("enter", values={"1-hero-forest": 3})
    for phone in phones:
        assert "Bo&#x27;s Hero advances: Forest 3 to 2." in phone.page
    ada.tap("apply", at=0)
    assert (ada.each("hero"), entries(bo)) == ([0, 1], {})


def test_totals_survive_undoing_their_own_result_a_clear_and_any_other_tap(phones):
    ada, bo = phones
    ada.tap("roll", what="d6")
    bo.tap("enter", values={"1-hero-forest": 3})
    for kind in ("apply", "clear"):
        ada.tap(kind, at=0)
        assert entries(ada) == {}
        ada.undo()
    ada.undo()
    assert (entries(ada), ada.each("hero")) == ({"1-hero-forest": 3}, [0, 0])


def test_no_marker_moves_by_totals_that_the_tapper_has_not_seen(phones):
    ada, bo = phones
    seen = ada.tap("enter", values={"0-hero-forest": 2})["play"]["edits"]
    bo.tap("enter", values={"1-hero-forest": 3})
    assert "just changed" in ada.refusal("apply", at=0, edits=seen)


def test_a_late_entry_does_not_land_on_the_next_dusk(phones):
    ada, bo = phones
    ada.tap("apply", at=0, values={"0-hero-forest": 2})
    assert "before your entry arrived" in bo.refusal("enter", at=0, values={"1-hero-forest": 3})


def test_a_bad_entry_is_named_and_changes_nothing(phones):
    ada, _ = phones
    assert ada.refusal("enter", 400, values={"0-hero-water": 100}) == "Water must be from 0 to 99."
    assert "no entry" in ada.refusal("enter", 400, values={"x": 1})
    assert entries(ada) == {}


def test_without_javascript_blank_fields_leave_the_other_phones_totals(phones):
    ada, bo = phones
    bo.tap("enter", values={"1-hero-forest": 3})
    form = {"tap": "kind=enter", "values.0-hero-forest": "2", "values.1-hero-forest": ""}
    ada.visitor.post(f"{ada.url}tap/", form)
    assert entries(bo) == {"0-hero-forest": 2, "1-hero-forest": 3}


def test_a_win_gets_a_banner_which_goes_if_the_other_catches_up(phones):
    ada, bo = phones
    travel(ada, 7, 6)
    assert "<h2>Ada wins</h2>" in bo.page
    assert bo.table["status"] == "playing"
    assert bo.pass_turn("step")["result"]["reason"].startswith("By 7 steps to 6.")
    assert bo.tap("count", what="companion", seat=2)["result"] is None


def test_the_arena_names_the_winner(phones):
    ada, bo = phones
    travel(ada, 7, 7)
    bo.tap("enter", values={"1-hero-forest": 1})
    assert "Record the win" in ada.page
    ada.tap("apply", at=0)
    assert "<h2>Bo wins</h2>" in ada.page
