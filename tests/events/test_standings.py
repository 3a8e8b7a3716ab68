from msgspec.structs import replace

from events import entries
from events.entries import Outcome
from events.standings import explain, standings
from tests.events.night import NAMES, Bare


def told(event):
    rows, names = standings(event.state, event.seed), dict(enumerate(NAMES, 1))
    return {
        names[row.player]: (row.place, row.line.points, explain(event.state, rows, index, names))
        for index, row in enumerate(rows)
    }


def two_rounds(**settings):
    event = Bare(5, **settings)
    event.play((1, 2), (3, 4), (5,))
    event.play((1, 5), (2, 3), (4,))
    return event


def test_each_place_is_explained():
    found = told(two_rounds())
    assert found["Ana"] == (1, 6, "6 points from 2 rounds. Ahead of Ed on points.")
    assert found["Ed"] == (
        2,
        3,
        "3 points from 2 rounds, with 1 bye. Behind Ana on points. "
        "Ahead of Bo on opponents' match-win rate: 100.0% to 75.0%.",
    )
    assert found["Cy"][0] == found["Di"][0] == 4
    assert "Level with Di on every tie-break" in found["Cy"][2]


def test_an_opponent_who_never_won_counts_as_a_third_unless_that_is_changed():
    for floor, rate in (("third", 1 / 3), ("quarter", 0.25), ("none", 0)):
        event = Bare(2, floor=floor)
        event.play((1, 2))
        assert float(standings(event.state, 1)[0].opponents_rate) == rate


def test_changed_points_count_for_the_rounds_already_played():
    event = Bare(4)
    event.play((1, 2), {3, 4})
    event.write(entries.Configure(replace(event.state.settings, win=5, draw=2, loss=1)))
    assert {name: row[1] for name, row in told(event).items()} == {
        "Ana": 5,
        "Cy": 2,
        "Di": 2,
        "Bo": 1,
    }


def test_head_to_head_can_come_first():
    found = told(two_rounds(tie_break="head-to-head"))
    assert list(found) == ["Ana", "Bo", "Cy", "Ed", "Di"]
    assert "Ahead of Ed on head-to-head points: 3 to 0." in found["Cy"][2]


def test_in_a_best_of_three_games_break_a_tie_that_is_left():
    event = Bare(4, best_of=3)
    event.write(entries.Pair(((1, 2), (3, 4))))
    event.write(entries.Report(1, 1, Outcome(1, (2, 1))))
    event.write(entries.Report(1, 2, Outcome(3, (2, 0))))
    found = told(event)
    assert list(found) == ["Cy", "Ana", "Bo", "Di"]
    assert "game-win rate: 100.0% to 66.7%" in found["Cy"][2]
