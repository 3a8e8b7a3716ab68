"""Plays many games on all cores, and totals them."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from msgspec import Struct

from games import registry
from games.cards import DeckList
from games.engine.base import AnyEngine
from games.engine.decks import pairing as pairing
from games.engine.modes import Mode, Setup, SetupError, Value
from games.engine.playout import play_out
from games.engine.rng import Rng

BATCH = 10


class Totals(Struct):
    wins: list[int]
    games: int = 0
    finished: int = 0
    steps: int = 0
    choices: int = 0
    rounds: int = 0
    reasons: dict[str, int] = {}
    errors: list[str] = []

    def add(self, other: "Totals") -> None:
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)]
        for name in ("games", "finished", "steps", "choices", "rounds", "errors"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for reason, count in other.reasons.items():
            self.reasons[reason] = self.reasons.get(reason, 0) + count


class Series(Struct, frozen=True):
    """Games that depend only on their number, so the totals are the same on any count of cores."""

    game: str
    mode: str
    players: tuple[str, ...]
    seed: int = 0
    options: dict[str, Value] = {}
    decks: tuple[str, ...] = ()  # ready decks by seat; without them, every pairing in turn

    @property
    def engine(self) -> AnyEngine:
        engine = registry.engine(self.game)
        if engine is None:
            raise SetupError(f"{self.game} has no rules engine.")
        return engine

    def setup(self, number: int) -> Setup:
        """Raises `SetupError`."""
        mode, seats = self.engine.mode(self.mode), len(self.players)
        ready = registry.ready_lists(self.game)
        for slug in self.decks:
            if slug not in ready or ready[slug].format not in mode.deck_formats:
                known = ", ".join(
                    s for s, deck in ready.items() if deck.format in mode.deck_formats
                )
                raise SetupError(f"{mode.name} has no deck {slug}. Its decks are: {known}.")
        decks = [ready[slug] for slug in self.decks]
        decks = decks or pairing(usual_decks(mode, ready.values()), seats, number)
        return mode.setup(game_seed(self.seed, number), seats, self.options, decks)


def game_seed(seed: int, number: int) -> int:
    return Rng.seeded(seed, number).state >> 2


def usual_decks(mode: Mode, decks: Iterable[DeckList]) -> list[DeckList]:
    """Those of the mode's first format. Its others may be far stronger or weaker."""
    return [deck for deck in decks if deck.format in mode.deck_formats[:1]]


def play_batch(series: Series, numbers: range) -> Totals:
    totals = Totals([0] * len(series.players), games=len(numbers))
    for number in numbers:
        setup = series.setup(number)
        try:
            outcome = play_out(series.engine, setup, series.players)
        except Exception as error:  # one broken game must not hide the others' results
            totals.errors.append(f"Game {number}, with match seed {setup.seed}: {error!r}")
            continue
        result = outcome.result
        wins = [int(seat in result.winners) for seat in range(setup.seats)]
        counts = (outcome.steps, outcome.choices, outcome.rounds)
        totals.add(Totals(wins, 0, 1, *counts, reasons={result.reason: 1}))
    return totals


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(series: Series, games: int, workers: int, progress: Callable[[int], None]) -> Totals:
    """`progress` is told how many games have been played."""
    totals = Totals([0] * len(series.players))
    size = max(1, min(BATCH, games // workers))
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    for batch in _spread(partial(play_batch, series), batches, workers):
        totals.add(batch)
        progress(totals.games)
    return totals


def _spread(play: Callable[[range], Totals], work: list[range], workers: int) -> Iterator[Totals]:
    if workers == 1 or len(work) == 1:
        yield from map(play, work)
        return
    pool = ProcessPoolExecutor(min(workers, len(work)))
    try:
        yield from pool.map(play, work)
    finally:
        pool.shutdown(cancel_futures=True)
