"""The expert as a coach: the best options at a choice, and what a choice that was made cost."""

from statistics import fmean

from msgspec import Struct

from games.engine.events import Choice
from games.engine.run import Run
from games.engine.search import Gap, Search
from games.engine.worlds import expertise_of

HINTS = 3
HINT_WORLDS = 32
CHART_WORLDS = 16
PROOF_WORLDS = 64
FEWEST_WORLDS = 4
WORK = 6000  # choices in the playouts behind one answer, so that long playouts are fewer
SURE = 2.5  # standard errors. Several suspects are tested in each game, so 2 would be too few
LEAST_COST = 0.02
_PAST_ROUTINE = 2  # turns more, by when the worth of a routine choice shows
_FRESH = 10_000  # worlds from this number on played no part in a race


class Hint(Struct, frozen=True):
    option: int  # its index
    chance: float
    rule: str
    is_close: bool  # to the best, within the noise


class Cost(Struct, frozen=True):
    """The chances of winning after the option that was taken, and after a better one."""

    taken: float
    better: float


def hints(run: Run, choice: Choice) -> list[Hint]:
    """The race's finalists, tried in equally many worlds. The best comes first."""
    is_routine = choice.kind in expertise_of(run.engine).routine
    search = Search(run, choice, further=_PAST_ROUTINE * is_routine)
    winner = search.race(search.worlds.expertise.playouts)
    search.try_out(search.usual, 1)
    others = sorted(search.scores, key=lambda o: (-len(search.scores[o]), -search.lead(o).mean))
    ranked = [winner, search.usual, *others, *range(len(choice.options))]
    finalists = list(dict.fromkeys(ranked))[: HINTS + 1]
    worlds = _affordable(search, HINT_WORLDS, len(finalists))
    scores = {option: search.try_out(option, worlds)[:worlds] for option in finalists}
    finalists.sort(key=lambda option: -round(fmean(scores[option]), 6))
    found = []
    for option in finalists[:HINTS]:
        behind = Gap.between(scores[finalists[0]], scores[option])
        is_close = behind.mean <= max(2 * behind.error, LEAST_COST / 4)
        found.append(Hint(option, fmean(scores[option]), search.worlds.rule_of(option), is_close))
    return found


def chance_after(search: Search, taken: int) -> float:
    search.try_out(taken, 1)
    return fmean(search.try_out(taken, _affordable(search, CHART_WORLDS, 1)))


def suspicion(search: Search, taken: int) -> tuple[int, float]:
    """The expert's option, and how much better it looks. Winning the race flatters it."""
    expertise = search.worlds.expertise
    best = search.race(expertise.review_playouts or expertise.playouts)
    if best == taken:
        return best, 0
    worlds = max(FEWEST_WORLDS, len(search.scores[best]))
    gap = Gap.between(search.try_out(best, worlds), search.try_out(taken, worlds))
    return best, gap.mean - gap.error / 2


def proven_cost(run: Run, choice: Choice, taken: int, better: int) -> Cost | None:
    """Tries both again in fresh worlds, and looks further. None if the gap may be noise."""
    search = Search(run, choice, further=1)
    search.try_out(taken, 1)
    fresh = range(_FRESH, _FRESH + _affordable(search, PROOF_WORLDS, 1))
    worse, good = ([search.worlds.play(o, world) for world in fresh] for o in (taken, better))
    gap = Gap.between(good, worse)
    if gap.mean < max(LEAST_COST, SURE * gap.error):
        return None
    return Cost(fmean(worse), fmean(good))


def _affordable(search: Search, worlds: int, options: int) -> int:
    each = search.worlds.work / search.spent
    return max(FEWEST_WORLDS, min(worlds, int(WORK / each / options)))
