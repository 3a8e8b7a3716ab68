"""Whole events at random, checked against counts and searches that share no code with the site."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import networkx
import pytest

from events import entries
from events.entries import EventError, Outcome
from events.standings import standings
from tests.events.night import Bare

BRUTE_FORCE_UP_TO = 9
NETWORKX_UP_TO = 24  # above this it is slow, and is asked only about a repeat


class Paper:
    """The results as an organiser would write them down."""

    def __init__(self):
        self.winners = {}  # by round and table's players

    def matches(self, player):
        return [(table, won) for (_, table), won in self.winners.items() if player in table]

    def points(self, player):
        return sum(3 if won == player else won is None for _, won in self.matches(player))

    def opponents_rate(self, player):
        met = [other for table, _ in self.matches(player) for other in table if other != player]
        rates = [Fraction(self.points(other), 3 * len(self.matches(other))) for other in met]
        return sum(max(r, Fraction(1, 3)) for r in rates) / len(met) if met else Fraction(1, 3)

    def met(self):
        return Counter(frozenset(table) for _, table in self.winners)


def every_seating(players):
    if len(players) % 2:
        for bye in players:
            for rest in every_seating([each for each in players if each != bye]):
                yield [*rest, (bye,)]
    elif not players:
        yield []
    else:
        for other in players[1:]:
            for rest in every_seating([each for each in players[1:] if each != other]):
                yield [(players[0], other), *rest]


def cost(tables, met, points):
    """Rematches, then second byes, then the points of the bye, then the gaps in points."""
    pairs, byes = ([table for table in tables if len(table) == n] for n in (2, 1))
    return (
        sum(met[frozenset(table)] for table in pairs),
        sum(met[frozenset(table)] for table in byes),
        sum(points[player] for (player,) in byes),
        sum((points[one] - points[other]) ** 2 for one, other in pairs),
    )


def cheapest(players, met, points):
    """Player 0 is the bye."""
    graph = networkx.Graph()
    for pair in combinations([*players, *[0] * (len(players) % 2)], 2):
        parts = cost([set(pair) - {0}], met, points)
        graph.add_edge(*pair, weight=sum(n * 10 ** (6 * i) for i, n in enumerate(parts[::-1])))
    return cost([set(pair) - {0} for pair in networkx.min_weight_matching(graph)], met, points)


def check_round(tables, present, paper):
    assert sorted(player for table in tables for player in table) == sorted(present)
    assert sum(len(table) == 1 for table in tables) == len(present) % 2
    met, points = paper.met(), {player: paper.points(player) for player in present}
    found = cost(tables, met, points)
    if len(present) <= BRUTE_FORCE_UP_TO:
        assert found == min(cost(each, met, points) for each in every_seating(sorted(present)))
    elif len(present) <= NETWORKX_UP_TO or found[:2] != (0, 0):
        assert found == cheapest(present, met, points)
    else:
        may_rest = [points[player] for player in present if not met[frozenset([player])]]
        assert found[2] == min(may_rest) * (len(present) % 2)


def check_standings(event, everyone, paper):
    scores = {player: (paper.points(player), paper.opponents_rate(player)) for player in everyone}
    rows = standings(event.state, event.seed)
    assert {row.player: (row.line.points, row.opponents_rate) for row in rows} == scores
    places = [1 + sum(score > scores[row.player] for score in scores.values()) for row in rows]
    assert [row.place for row in rows] == places == sorted(places)


def run_at_random(size, seed, rounds):
    dice, paper = random.Random(f"{size} {seed}"), Paper()
    event = Bare(size, seed)
    everyone = list(range(1, size + 1))
    present = set(everyone)
    for number in range(1, rounds + 1):
        tables = event.pair()
        check_round(tables, present, paper)
        for table in tables:
            paper.winners[number, table] = dice.choice([*table * 4, *[None] * (len(table) - 1)])
        event.decide(lambda table, number=number: paper.winners[number, table])
        # The organiser corrects some result, of any round.
        old = dice.choice(event.state.rounds)
        if not (table := dice.choice(old.tables)).is_bye:
            paper.winners[old.number, table.players] = winner = dice.choice(table.players)
            event.write(entries.Report(old.number, table.number, Outcome(winner)))
        while len(present) > 2 and dice.random() < 0.35:
            present.remove(leaver := dice.choice(sorted(present)))
            event.write(entries.Drop(leaver))
        while dice.random() < 0.3:
            event.join()
            everyone.append(len(everyone) + 1)
            present.add(everyone[-1])
        check_standings(event, everyone, paper)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 11])
def test_no_better_pairing_exists_and_the_standings_equal_a_count_on_paper(size):
    run_at_random(size, 1, rounds=6)


@pytest.mark.slow
@pytest.mark.parametrize("size", range(2, 129))
def test_every_size_of_field(size):
    # Small fields play on until repeats can't be avoided.
    for seed in range(10 if size < 10 else 1):
        run_at_random(size, seed, rounds=size + 2 if size < 17 else (size - 1).bit_length() + 1)


def test_the_bye_goes_to_the_lowest_player_who_has_had_none():
    event = Bare(5)
    event.play((1, 2), (3, 4), (5,))
    event.play((1, 3), (5, 4), (2,))
    assert event.pair()[-1] == (4,)


def test_round_1_is_drawn_by_lot():
    assert len({frozenset(map(frozenset, Bare(8, seed).pair())) for seed in range(5)}) > 3


def after_swiss(players, cut):
    event = Bare(players, rounds=1, cut=cut)
    event.pair()
    event.decide()
    return event, [row.player for row in standings(event.state, event.seed)]


def test_a_top_8_keeps_the_first_two_seeds_apart_until_the_final():
    event, seeded = after_swiss(10, cut=8)
    brackets = []
    for _ in range(3):
        brackets.append([[seeded.index(player) + 1 for player in t] for t in event.pair()])
        event.decide(lambda table: max(table, key=seeded.index))  # always an upset
    assert brackets == [[[1, 8], [4, 5], [2, 7], [3, 6]], [[8, 5], [7, 6]], [[8, 7]]]
    final = [seeded.index(row.player) + 1 for row in standings(event.state, event.seed)]
    assert final == [8, 7, 5, 6, 1, 2, 3, 4, 9, 10]
    with pytest.raises(EventError, match="final has been played"):
        event.pair()


def test_a_cut_that_is_short_of_players_gives_its_best_seeds_byes():
    event, (first, second, *rest) = after_swiss(6, cut=8)
    assert event.pair() == [(first,), (rest[1], rest[2]), (second,), (rest[0], rest[3])]


def test_a_drop_lets_the_next_player_into_the_cut_or_within_it_gives_a_bye():
    event, seeded = after_swiss(6, cut=4)
    event.write(entries.Drop(seeded[0]))
    assert event.pair() == [(seeded[1], seeded[4]), (seeded[2], seeded[3])]
    with pytest.raises(EventError, match="needs a winner"):
        event.decide(lambda table: None)
    event.decide(lambda table: table[0])
    event.write(entries.Drop(seeded[1]))
    assert event.pair() == [(seeded[2],)]
