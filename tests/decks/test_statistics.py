from itertools import combinations

import pytest

from decks import statistics
from decks.contents import Contents
from decks.templatetags.decks import percent
from tests.decks.building import HERO, KELON, MECHANIC, starter


@pytest.mark.parametrize(
    ("copies", "seen", "at_least"), [(3, 4, 1), (3, 4, 2), (0, 4, 1), (9, 4, 3), (2, 4, 3)]
)
def test_odds_equal_a_count_of_every_possible_hand(copies, seen, at_least):
    hands = list(combinations(range(10), seen))
    good = sum(sum(card < copies for card in hand) >= at_least for hand in hands)
    assert statistics.chance(10, copies, seen, at_least) == good / len(hands)


def test_altered_draws_six_then_two_a_day_from_a_deck_without_its_hero(altered):
    [odds] = statistics.odds_of(Contents(altered, starter().items()), "kelon elemental", 1)
    assert odds.chances["Day 1"] == pytest.approx(1 - (33 * 32 * 31) / (39 * 38 * 37))
    assert odds.chances["Day 2"] == pytest.approx(1 - (31 * 30 * 29) / (39 * 38 * 37))


def test_drawing_more_than_the_deck_holds_sees_all_of_it(altered):
    [odds] = statistics.odds_of(Contents(altered, [(KELON, 2)]), "", 2)
    assert set(odds.chances.values()) == {1}


def test_charts_total_each_terrain_by_cost(altered):
    deck = Contents(altered, [(HERO, 1), (KELON, 3), (MECHANIC, 2)])
    curve, _, terrains = statistics.charts(deck)
    assert curve.series["Cards"] == [0, 2, 3, 0, 0, 0, 0, 0]
    assert {name: totals[1:3] for name, totals in terrains.series.items()} == {
        "Forest": [0, 3],
        "Mountain": [2, 9],
        "Water": [2, 9],
    }


def test_a_sample_hand_comes_from_the_shuffled_cards(altered):
    deck = Contents(altered, starter().items())
    hands = [[card.code for card in statistics.sample_hand(deck, seed)] for seed in range(50)]
    assert len({tuple(hand) for hand in hands}) == 50
    for hand in hands:
        assert (len(hand), HERO in hand) == (6, False)
        assert all(hand.count(code) <= starter()[code] for code in hand)


def test_only_a_certainty_shows_as_0_or_100_percent():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_a_shards_decks_page_shows_its_income_at_a_chosen_mastery(stranger):
    ready = stranger.api("GET", "decks/?shelf=ready&game=shards").json()["results"]
    deck = next(each for each in ready if each["format"] == "standard")
    low, high = (
        stranger.api("GET", f"decks/{deck['id']}/statistics/?dial={n}").json()["measures"]
        for n in (0, 20)
    )
    assert low != high
    page = stranger.get(f"{deck['url']}?dial=20").text
    assert all(f"<b>{measure['value']}</b>" in page for measure in high)
