"""How the bot does against another, and how each deck does in its hands."""

from collections.abc import Sequence
from itertools import permutations
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

from games.altered.engine.bot import decide
from games.altered.fitting.duels import ENGINE, Bot, duel, score
from games.cards import DeckList


class Rate(Struct, frozen=True):
    share: float
    margin: float  # of the 95% interval
    games: int

    @classmethod
    def of(cls, scores: Sequence[float], games_each: int = 1) -> "Rate":
        error = stdev(scores) / sqrt(len(scores))
        return cls(fmean(scores), NormalDist().inv_cdf(0.975) * error, len(scores) * games_each)

    def __str__(self) -> str:
        low, high = self.share - self.margin, self.share + self.margin
        return f"{self.share:.1%} ({low:.1%} to {high:.1%}) of {self.games:,} games"


def against(rival: Bot, decks: Sequence[DeckList], games: int, seed: int = 0) -> Rate:
    """Each deal is played twice, with the bots changing seats. The interval is over deals."""
    pairings = list(permutations(decks, 2))
    Random(seed).shuffle(pairings)
    scores = []
    for number in range(games // 2):
        setup = ENGINE.mode().setup(seed + number, 2, {}, pairings[number % len(pairings)])
        cards = ENGINE.compile(setup)
        ends = duel(setup, cards, (decide, rival)), duel(setup, cards, (rival, decide))
        scores.append((score(ends[0], 0) + score(ends[1], 1)) / 2)
    return Rate.of(scores, 2)


def by_deck(decks: Sequence[DeckList], games: int, seed: int = 0) -> dict[str, Rate]:
    """Each deck against the others, with today's bot in both seats."""
    pairings = list(permutations(decks, 2))
    scores: dict[str, list[float]] = {deck.name: [] for deck in decks}
    for number in range(games):
        pairing = pairings[number % len(pairings)]
        setup = ENGINE.mode().setup(seed + number, 2, {}, pairing)
        end = duel(setup, ENGINE.compile(setup), (decide, decide))
        for seat, deck in enumerate(pairing):
            scores[deck.name].append(score(end, seat))
    return {name: Rate.of(each) for name, each in scores.items()}
