"""What a playtest plays, and what its scores come to."""

import zlib
from collections import Counter
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from games.cards import DeckList
from games.engine.base import AnyEngine
from games.engine.modes import Setup, Value
from games.engine.playout import Outcome
from games.engine.simulation import game_seed
from games.engine.tracking import Tracker
from play.models import Playtest
from play.playtests.estimates import Z_95 as Z_95
from play.playtests.estimates import wilson as wilson


class Plan(Struct, frozen=True):
    mode: str
    options: dict[str, Value]
    seed: int
    seats: int
    deck: DeckList
    is_table_deck: bool  # all seats share it, and the scores are seat 0's
    opponents: tuple[DeckList | None, ...]  # None where the game supplies the opposition
    baseline: DeckList | None = None  # another version, which plays each game too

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

    @property
    def compares_equals(self) -> bool:
        return self.baseline is not None and self.baseline.cards == self.deck.cards

    def with_baseline(self) -> "Plan":
        """The same games, with the baseline in the deck's place."""
        return replace(self, deck=self.baseline or self.deck)

    def decks(self) -> list[DeckList]:
        """The tested deck comes first."""
        return list(filter(None, (self.deck, self.baseline, *self.opponents)))

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self))

    @staticmethod
    def of(test: Playtest) -> "Plan":
        return msgspec.msgpack.decode(zlib.decompress(test.plan), type=Plan)


class CardScore(Struct, array_like=True):
    """Numbers of games. The `Tracker` says what counts as early."""

    drawn: int = 0
    played: int = 0
    early: int = 0
    early_wins: int = 0


class Score(Struct):
    opponent: str
    games: int = 0
    wins: int = 0
    no_winner: int = 0
    rounds: int = 0
    won_by: dict[str, int] = {}
    lost_by: dict[str, int] = {}
    # Games that an older release played are in none of these.
    drawn_by: dict[str, int] = {}  # those of `lost_by` that no opponent won
    lengths: dict[str, list[int]] = {}  # by the number of rounds: games and wins
    gained: int = 0  # won where the baseline didn't,
    lost: int = 0  # and the reverse
    tracked: int = 0  # the games that `cards` counts
    tracked_wins: int = 0
    depth: int = 0
    cards: dict[str, CardScore] = {}

    def count(self, outcome: Outcome, seat: int, is_solo: bool = False) -> None:
        result, is_win = outcome.result, seat in outcome.result.winners
        self.games += 1
        self.rounds += outcome.rounds
        self.wins += is_win
        self.no_winner += not result.winners
        reasons = self.won_by if is_win else self.lost_by
        reasons[result.reason] = reasons.get(result.reason, 0) + 1
        if not result.winners and (result.tied or not is_solo):
            self.drawn_by[result.reason] = self.drawn_by.get(result.reason, 0) + 1
        games, wins = self.lengths.get(str(outcome.rounds), (0, 0))
        self.lengths[str(outcome.rounds)] = [games + 1, wins + is_win]

    def count_cards(self, deck: DeckList, tracker: Tracker[Any, Any], is_win: bool) -> None:
        self.tracked += 1
        self.tracked_wins += is_win
        self.depth = max(self.depth, tracker.depth)
        for code in {card.code for card, _ in deck.cards}.intersection(tracker.order):
            card = self.cards.setdefault(code, CardScore())
            card.drawn += code in tracker.drawn or code in tracker.played
            card.played += code in tracker.played
            card.early += code in tracker.early
            card.early_wins += is_win and code in tracker.early

    def count_baseline(self, is_win: bool, baseline_won: bool) -> None:
        self.gained += is_win and not baseline_won
        self.lost += baseline_won and not is_win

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
            "drawn_by": dict(Counter(self.drawn_by).most_common()),
        }


def scores_of(test: Playtest) -> list[Score]:
    return msgspec.convert(test.scores, list[Score])


def overall(scores: list[Score]) -> Score:
    total = Score("", depth=max((score.depth for score in scores), default=0))
    numbers = ("games", "wins", "no_winner", "rounds", "gained", "lost", "tracked", "tracked_wins")
    for name in numbers:
        setattr(total, name, sum(getattr(score, name) for score in scores))
    for name in ("won_by", "lost_by", "drawn_by"):
        setattr(total, name, sum((Counter(getattr(s, name)) for s in scores), Counter[str]()))
    for score in scores:
        for rounds, (games, wins) in score.lengths.items():
            before = total.lengths.get(rounds, (0, 0))
            total.lengths[rounds] = [before[0] + games, before[1] + wins]
        for code, card in score.cards.items():
            both = zip(astuple(total.cards.get(code, CardScore())), astuple(card), strict=True)
            total.cards[code] = CardScore(*map(sum, both))
    return total
