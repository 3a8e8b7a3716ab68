import pytest

from tests.visitors import Visitor

TOLD = "Another phone has taken over your seat"


@pytest.fixture
def ada(match):
    return match("shards", others=("Bo", "Cy"))


def place(phone):
    return phone.table["seat"], phone.table["host"], phone.table["lost_seat"]


def test_a_held_seat_asks_first_and_a_free_one_does_not(ada):
    page = Visitor().get(ada.url).text
    assert "Take over Ada's seat?" in page
    assert "Take over Bo's seat?" not in page


def test_a_seat_that_was_shown_as_free_is_not_taken_from_someone_quicker(ada, as_other, stranger):
    bo = ada.invite(as_other, seat=2)
    page = stranger.post(ada.url, {"claim": 2}, follow=True)
    assert "Another phone has just taken Bo" in page.text
    assert place(bo) == (2, False, None)


def test_the_holder_is_told_and_takes_back_the_seat_and_the_hosts_role(ada, as_other):
    ada.invite(as_other, seat=2)
    bo = ada.invite(as_other, seat=1)
    assert (place(ada), place(bo)) == ((None, False, 1), (1, True, None))
    assert TOLD in ada.page
    assert TOLD not in bo.page
    assert bo.refusal("take_back") == "Nobody has taken your seat."
    ada.tap("take_back")
    assert (place(ada), place(bo)) == ((1, True, None), (2, False, None))


def test_the_holder_may_let_the_seat_go(ada, as_other):
    new_phone = ada.invite(as_other, seat=1)
    ada.tap("take_back", amount=0)
    assert (place(ada), place(new_phone)) == ((None, False, None), (1, True, None))


@pytest.mark.parametrize("started", [False, True])
def test_a_seat_can_be_taken_back_after_its_taker_has_left(lobby, as_other, started):
    ada = lobby("shards")
    if started:
        ada.tap("start")
    ada.invite(as_other, seat=1).leave()
    ada.tap("take_back")
    assert (place(ada), ada.each("out")) == ((1, True, None), [False])


def test_joining_twice_takes_the_seat_once(ada, stranger):
    for _ in range(2):
        stranger.post(ada.url, {"seat": 1})
    assert [entry["text"] for entry in ada.table["log"][:2]] == [
        "Another phone takes over Ada's seat.",
        "The match starts with Ada.",
    ]
