import pytest
from django.utils import timezone

from tests.campaigns.conftest import FilledIn, sure, words

FIRST = ["three-champions", "fast-play", "mastery-20"]


def finish_chapter_four_by_ticks(saga, date):
    for _ in range(3):
        saga.add("skip")
    for objective in ("defeat-ingeminex", "stop-ingeminex", "mastery-30"):
        saga.add("objective", objective=objective, date=date)
    assert saga.progress["chapter"] == 5


def goals(saga, chapter=1):
    listed = saga.progress["chapters"][chapter - 1]["objectives"]
    return [(goal["text"], bool(goal["done"])) for goal in listed]


def test_the_game_in_which_the_last_objective_was_ticked_stays_in_its_chapter(saga):
    finish_chapter_four_by_ticks(saga, timezone.localdate().isoformat())
    assert "This game counts for Chapter 4" in saga.page()
    saga.fill("record/game/", winner="Ana")
    assert (saga.state["entries"][-1]["chapter"], saga.progress["wins"]["Ana"]) == (4, 0)
    saga.fill("record/game/", winner="Ana")
    assert (saga.state["entries"][-1]["chapter"], saga.progress["wins"]["Ana"]) == (5, 1)


def test_on_a_later_evening_the_form_asks_for_the_chapter_and_guesses_nothing(saga):
    finish_chapter_four_by_ticks(saga, "2020-01-01")
    assert saga.fill("record/game/", winner="Ana").status_code == 422
    saga.fill("record/game/", winner="Ana", chapter=5)
    assert saga.progress["wins"]["Ana"] == 1


def test_a_later_chapters_objective_in_a_game_is_asked_about(saga):
    saga.add("skip")
    asked = saga.fill("record/game/", chapter=1, objectives="recruit-relic")
    assert "is an objective of Chapter 2, and this game began in Chapter 1" in words(asked)


@pytest.fixture
def in_chapter_two(saga):
    """Entry 2 is the tick that opened it."""
    saga.add("game", objectives=FIRST[:2])
    saga.add("objective", objective=FIRST[2])
    saga.add("add-objective", text="Bring cake.")
    cake = saga.state["entries"][-1]["objective"]
    saga.add("game", winner="Bo", objectives=["recruit-relic", cake])
    saga.add("rename", player="Bo", name="Bob")
    return saga


@pytest.mark.parametrize("button", [{"retraction": 2}, {"untick": FIRST[2]}, {"untick": FIRST[0]}])
def test_a_tap_that_would_strand_entries_says_how_many_first(in_chapter_two, button):
    saga, version = in_chapter_two, in_chapter_two.state["version"]
    asked = saga.tap(**button)
    assert "2 later entries will stop counting" in words(asked)
    assert saga.state["version"] == version
    saga.tap(sure=sure(asked), **button)
    assert (saga.progress["chapter"], saga.progress["flagged"]) == (1, 2)


def test_it_asks_again_if_more_would_be_stranded_by_then(in_chapter_two):
    saga = in_chapter_two
    answer = sure(saga.tap(retraction=2))
    saga.add("game")
    assert "3 later entries" in words(saga.tap(retraction=2, sure=answer))


def test_a_correction_that_would_strand_entries_says_how_many_first(in_chapter_two):
    saga = in_chapter_two
    asked = saga.fill("entries/1/", objectives=[])
    assert ("2 later entries" in words(asked), saga.progress["chapter"]) == (True, 2)
    saga.visitor.post(f"{saga.url}entries/1/", FilledIn(asked).fields | {"sure": sure(asked)})
    assert saga.refresh()["progress"]["flagged"] == 2


def test_stranded_entries_stay_readable(in_chapter_two):
    in_chapter_two.add("retraction", entry=2)
    assert "Bo won a Chapter 2 game. Met: Recruit a Relic; Bring cake" in in_chapter_two.page()


def test_ticking_the_objective_again_brings_them_back(in_chapter_two):
    saga, before = in_chapter_two, in_chapter_two.progress
    saga.add("retraction", entry=2)
    again = saga.add("objective", objective=FIRST[2])
    assert saga.progress == before
    assert saga.state["entries"][-1]["milestone"] == "Chapter 2 opens"
    assert saga.fill(f"entries/{again}/", note="Really").status_code == 302
    assert saga.progress == before
    saga.add("retraction", entry=again)
    assert saga.progress["flagged"] == 2


def test_they_come_back_with_the_last_of_several_objectives_met_in_any_way(in_chapter_two):
    saga = in_chapter_two
    saga.add("retraction", entry=1)
    saga.add("game", objectives=[FIRST[0]])
    assert saga.progress["flagged"] == 2
    saga.tap(objective=FIRST[1])
    assert (saga.progress["chapter"], saga.progress["flagged"]) == (2, 0)


def test_a_tick_is_unticked_in_place_whatever_ticked_it(saga):
    saga.tap(objective=FIRST[0])
    saga.add("game", winner="Ana", objectives=FIRST[:2])
    assert 'name="untick"' in saga.visitor.get(saga.url).text
    for _ in range(2):
        saga.tap(untick=FIRST[0])
    assert [done for _, done in goals(saga)] == [False, True, False]
    assert saga.statuses == ["taken_back", "counts"]


def test_adding_an_objective_leaves_a_finished_chapter_done_and_a_skipped_one_skipped(saga):
    saga.add("game", objectives=FIRST)
    saga.add("skip")
    for chapter in (1, 2):
        saga.add("add-objective", text="Bring cake.", chapter=chapter)
    assert [each["status"] for each in saga.progress["chapters"][:2]] == ["done", "skipped"]


def test_a_chapters_real_objectives_replace_ours_in_one_entry(saga):
    saga.add("objective", objective="three-champions")
    [offered] = FilledIn(saga.visitor.get(f"{saga.url}record/set-objectives/")).fields["texts"]
    typed = offered + "2. Win by 20 Health\r\n\r\n- Banish a card\nbanish a card."
    saga.fill("record/set-objectives/", texts=typed)
    assert goals(saga) == [
        ("Have three or more Champions in play at once.", True),
        ("Win by 20 Health", False),
        ("banish a card.", False),
    ]
    assert (len(saga.statuses), "Unofficial :" in saga.page()) == (2, False)


def test_correcting_the_list_keeps_each_tick_with_its_objective(saga):
    listed = saga.add("set-objectives", texts=["Wni twice", "Draw", "Lose"])
    saga.add("objective", objective=saga.state["entries"][0]["ids"][0])
    saga.correct(listed, texts=["Draw", "Win twice", "Lose"])
    assert goals(saga) == [("Draw", False), ("Win twice", True), ("Lose", False)]
    assert "1 to 20" in saga.refusal("set-objectives", texts=[])
    assert "isn't open" in saga.refusal("set-objectives", texts=["A"], chapter=2)
