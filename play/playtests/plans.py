"""What a playtest plays, and what its scores come to."""

import math
import zlib
from collections import Counter

import msgspec
from msgspec import Struct

from games.cards import DeckList
from games.engine.base import AnyEngine
from games.engine.modes import Setup, Value
from games.engine.playout import Outcome
from games.engine.simulation import game_seed
from play.models import Playtest

Z_95 = 1.959964


class Plan(Struct, frozen=True):
    mode: str
    options: dict[str, Value]
    seed: int
    seats: int
    deck: DeckList
    is_table_deck: bool  # all seats share it, and the scores are seat 0's
    opponents: tuple[DeckList | None, ...]  # None where the game supplies the opposition

    def game(self, engine: AnyEngine, number: int) -> tuple[Setup, int, int]:
        """A game's set-up, the scored seat, and the opponent. Both take turns."""
        lap, opponent = divmod(number, len(self.opponents))
        seat, decks = lap % self.seats, [self.opponents[opponent]] * self.seats
        if self.is_table_deck:
            seat = 0
        else:
            decks[seat] = self.deck
        names = ["Bot" if self.seats == 2 else f"Bot {each + 1}" for each in range(self.seats)]
        names[seat] = "Your bot"
        table_deck = self.deck if self.is_table_deck else None
        seed, mode = game_seed(self.seed, number), engine.mode(self.mode)
        return mode.setup(seed, self.seats, self.options, decks, table_deck, names), seat, opponent

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self))

    @staticmethod
    def of(test: Playtest) -> "Plan":
        return msgspec.msgpack.decode(zlib.decompress(test.plan), type=Plan)


class Score(Struct):
    opponent: str
    games: int = 0
    wins: int = 0
    no_winner: int = 0
    rounds: int = 0
    won_by: dict[str, int] = {}
    lost_by: dict[str, int] = {}

    def count(self, outcome: Outcome, seat: int) -> None:
        result = outcome.result
        self.games += 1
        self.rounds += outcome.rounds
        self.wins += seat in result.winners
        self.no_winner += not result.winners
        reasons = self.won_by if seat in result.winners else self.lost_by
        reasons[result.reason] = reasons.get(result.reason, 0) + 1

    def figures(self) -> dict[str, object]:
        return {
            "games": self.games,
            "wins": self.wins,
            "no_winner": self.no_winner,
            "win_rate": self.wins / self.games if self.games else None,
            "interval": wilson(self.wins, self.games),
            "average_rounds": self.rounds / self.games if self.games else None,
            "won_by": dict(Counter(self.won_by).most_common()),
            "lost_by": dict(Counter(self.lost_by).most_common()),
        }


def scores_of(test: Playtest) -> list[Score]:
    return msgspec.convert(test.scores, list[Score])


def overall(scores: list[Score]) -> Score:
    return Score(
        "",
        games=sum(score.games for score in scores),
        wins=sum(score.wins for score in scores),
        no_winner=sum(score.no_winner for score in scores),
        rounds=sum(score.rounds for score in scores),
        won_by=sum((Counter(score.won_by) for score in scores), Counter[str]()),
        lost_by=sum((Counter(score.lost_by) for score in scores), Counter[str]()),
    )


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the usual one, it holds near 0 and 1."""
    if not games:
        return 0.0, 1.0
    square = Z_95**2
    middle = (wins + square / 2) / (games + square)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return round(max(middle - reach, 0.0), 4), round(min(middle + reach, 1.0), 4)
