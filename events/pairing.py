"""Who plays whom next: a Swiss round by maximum-weight matching, or a round of the top cut."""

import random
from collections.abc import Mapping
from itertools import combinations

from events.entries import EventError, Pair
from events.rounds import cut_name
from events.standings import Standing, standings
from events.state import State

_Table = tuple[int, ...]
_BRACKETS = {2: (1, 2), 4: (1, 4, 2, 3), 8: (1, 8, 4, 5, 2, 7, 3, 6)}
_LOTS = 1000


def is_cut_next(state: State) -> bool:
    return bool(state.settings.cut and state.rounds) and len(state.swiss) >= state.planned_rounds


def next_name(state: State) -> str:
    """What the round that is due is called, or "" if the planned ones have all been paired."""
    if state.cut:
        tables = len(state.cut[-1].tables)
        return f"the {cut_name(tables // 2).lower()}" if tables > 1 else ""
    if len(state.active) < 2:
        return ""
    if is_cut_next(state):
        return f"the {cut_name(_cut_size(state) // 2).lower()}"
    return f"round {len(state.rounds) + 1}" if len(state.rounds) < state.planned_rounds else ""


def next_round(state: State, seed: int) -> Pair:
    """Raises `EventError`. Where no number of rounds was set, Swiss may go on past the plan."""
    state.check_results_are_in()
    if state.cut:
        return Pair(_next_in_cut(state), cut=True)
    ranked = [row for row in standings(state, seed) if row.player not in state.dropped]
    if len(ranked) < 2:
        raise EventError("A round needs at least two players.")
    if is_cut_next(state):
        return Pair(_first_in_cut(ranked, _cut_size(state)), cut=True)
    if len(state.rounds) == state.settings.rounds:
        raise EventError("Every round has been played. Finish the event, or add a round.")
    return Pair(swiss(ranked, random.Random(f"{seed} round {len(state.rounds)}")))


def swiss(ranked: list[Standing], lots: random.Random) -> tuple[_Table, ...]:
    """The cheapest way to seat everyone. Each cost outweighs all that come after it."""
    size = len(ranked)
    costs = {}
    for (i, one), (j, other) in combinations(enumerate(ranked), 2):
        gap = one.line.points - other.line.points
        costs[i, j] = (one.line.met[other.player], 0, 0, gap * gap, 0, lots.randrange(_LOTS))
    if size % 2:  # the bye is one more opponent
        for i, row in enumerate(ranked):
            costs[i, size] = (0, row.line.byes, row.line.points, 0, size - i, 0)
    pairs = sorted(_cheapest_matching(costs), key=lambda pair: (size in pair, pair))
    return tuple(tuple(ranked[i].player for i in pair if i < size) for pair in pairs)


def _cheapest_matching(costs: Mapping[tuple[int, int], tuple[int, ...]]) -> list[list[int]]:
    import rustworkx  # only now: with NumPy, it would slow every worker's start

    pairs = max(j for _, j in costs) // 2 + 1
    bases = [max(column) * pairs + 1 for column in zip(*costs.values(), strict=True)]
    totals = {}
    for edge, parts in costs.items():
        total = 0
        for part, base in zip(parts, bases, strict=True):
            total = total * base + part
        totals[edge] = total
    ceiling = max(totals.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*edge, ceiling - n) for edge, n in totals.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [sorted(pair) for pair in matching]


def _cut_size(state: State) -> int:
    """A small field takes the smallest bracket that holds it."""
    return min(state.settings.cut, 1 << (len(state.active) - 1).bit_length())


def _first_in_cut(ranked: list[Standing], size: int) -> tuple[_Table, ...]:
    seeds = _BRACKETS[size]
    return tuple(
        tuple(ranked[seed - 1].player for seed in pair if seed <= len(ranked))
        for pair in zip(seeds[::2], seeds[1::2], strict=True)
    )


def _next_in_cut(state: State) -> tuple[_Table, ...]:
    results = [table.result for table in state.cut[-1].tables]
    winners = [result.winner for result in results if result and result.winner]
    if len(winners) < 2:
        raise EventError("The final has been played. Finish the event.")
    # A winner who has dropped gives their next opponent a bye.
    return tuple(
        tuple(player for player in pair if player not in state.dropped) or pair[:1]
        for pair in zip(winners[::2], winners[1::2], strict=True)
    )
