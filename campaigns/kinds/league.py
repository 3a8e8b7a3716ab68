"""Players, their decks, results and standings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from campaigns.entries import Entry, EntryError, Finish, PlayerDeck, Result
from campaigns.kinds.base import Fixture, Player, Standing, Tracker
from campaigns.standings import OUTCOMES, Tally, placed
from cardsite.text import counted, listed
from games import registry
from games.campaigns import League, Play

MOST_AT_A_TABLE = 12


@dataclass
class Row(Tally[Player]):
    deck: str = ""
    deck_id: str = ""
    points: int = 0
    results: list[str] = field(default_factory=list)
    by_deck: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    met: Counter[Player] = field(default_factory=Counter)
    points_against: Counter[Player] = field(default_factory=Counter)


def _is_draw(result: Result) -> bool:
    # Alone at the table, as in a solo game, not winning is losing.
    return not result.winners and len(result.players) > 1 and not result.lost


class LeagueTracker(Tracker[League]):
    kinds = ("result", "deck", "finish", *Tracker.kinds)

    def begin(self) -> None:
        self.rows: dict[Player, Row] = {}
        self.games = 0
        self.finished = False

    def row(self, player: Player) -> Row:
        """Changes nothing, since threads share a tracker once its log is applied."""
        return self.rows.get(player) or Row()

    def settle(self, entry: Entry) -> Entry:
        if isinstance(entry, Result) and not entry.players and len(self.players) == 2:
            return replace(entry, players=tuple(self.names))
        return entry

    def describe(self, entry: Entry) -> str:
        match entry:
            case Result(winners=()):
                return f"{listed(list(entry.players))} {'drew' if _is_draw(entry) else 'lost'}"
            case Result():
                won = {name.casefold() for name in entry.winners}
                losers = [name for name in entry.players if name.casefold() not in won]
                beat = f"beat {listed(losers)}" if losers else "won"
                return f"{listed(list(entry.winners))} {beat}"
            case PlayerDeck():
                return f"{entry.player} plays {entry.name}"
            case Finish():
                return "The season ended"
        return super().describe(entry)

    def apply(self, entry: Entry) -> str:
        if self.finished and isinstance(entry, Result | Finish):
            raise EntryError("The season has already ended at this point.")
        match entry:
            case Result():
                self._score(entry)
            case PlayerDeck():
                if not entry.name:
                    raise EntryError("Name the deck.")
                row = self.rows.setdefault(self.player(entry.player), Row())
                row.deck, row.deck_id = entry.name, entry.deck
            case Finish():
                if not self.games:
                    raise EntryError("Record a result before the season ends.")
                self.finished = True
                return self.standing().headline
            case _:
                return super().apply(entry)
        return ""

    def _score(self, result: Result) -> None:
        players = [self.player(name) for name in result.players]
        winners = {self.player(name) for name in result.winners}
        if not 1 <= len(set(players)) == len(players) <= MOST_AT_A_TABLE:
            raise EntryError(f"Name who played: 1 to {MOST_AT_A_TABLE} players, each once.")
        if not winners <= set(players):
            raise EntryError("A winner must be one of those who played.")
        league = self.definition
        points = {"won": league.win, "drawn": league.draw, "lost": league.loss}
        self.games += 1
        for player in players:
            outcome = "won" if player in winners else "drawn" if _is_draw(result) else "lost"
            row = self.rows[player] = self.row(player)
            row.add(outcome, points[outcome], (each for each in players if each is not player))
            row.by_deck[row.deck][outcome] += 1

    def _ranked(self) -> list[tuple[int, Player]]:
        """By points, then points against those on the same points, then wins."""
        rows = {p: self.row(p) for p in self.everyone.values() if not p.has_left or p in self.rows}
        return placed(
            {p: (row.points, row.head_to_head(rows), row.record["won"]) for p, row in rows.items()}
        )

    def next_pair(self) -> list[str]:
        """The two who have met least, and of those the two who have played least."""
        rows = {player: self.row(player) for player in self.players}

        def wear(pair: tuple[Player, Player]) -> tuple[int, int]:
            return rows[pair[0]].met[pair[1]], sum(len(rows[each].results) for each in pair)

        pair = min(combinations(self.players, 2), key=wear, default=self.players)
        return [player.name for player in pair]

    def standing(self) -> Standing:
        leaders = [player for place, player in self._ranked() if place == 1]
        names = listed([player.name for player in leaders[:3]] + ["others"] * (len(leaders) > 3))
        games = counted(self.games, "game")
        if self.finished:
            return Standing(f"{names} won the season", f"It took {games}.", 100, True)
        task = f"Up next: {' against '.join(self.next_pair())}."
        if not self.games:
            return Standing("No games yet", task, None, False)
        verb = "leads" if len(leaders) == 1 else "share the lead"
        return Standing(f"{names} {verb} after {games}", task, None, False)

    def details(self) -> dict[str, Any]:
        standings = [self._present(place, player) for place, player in self._ranked()]
        return {"games": self.games, "standings": standings}

    def _present(self, place: int, player: Player) -> dict[str, Any]:
        row = self.row(player)
        return {
            "place": place,
            "player": player.name,
            "has_left": player.has_left,
            "points": row.points,
            "played": len(row.results),
            **row.record,
            "recent": row.results[-5:],
            "deck": row.deck or None,
            "deck_id": row.deck_id or None,
            "decks": [
                {"name": name, **{outcome: tally[outcome] for outcome in OUTCOMES}}
                for name, tally in row.by_deck.items()
                if name
            ],
        }

    def fixture(self, choice: Sequence[str]) -> Fixture:
        engine = registry.engine(self.game.slug)
        modes = engine.modes if engine and not self.finished else ()
        suggested = self.next_pair()[: modes[0].seats[0] if modes else None]
        players = list(dict.fromkeys(self.player(name) for name in choice or suggested))
        names = [player.name for player in players]
        return Fixture(
            " against ".join(names),
            [Play(mode.slug) for mode in modes],
            names,
            {"kind": "result", "players": names},
            [self.row(player).deck_id or None for player in players],
        )

    def table_fixture(self, choice: Sequence[str]) -> Fixture:
        names = list(dict.fromkeys(self.player(name).name for name in choice)) or self.names
        draft = {} if self.finished else {"kind": "result", "players": names}
        return Fixture(f"Game {self.games + 1}", (), names, draft)

    def outcome(self, winners: Sequence[str], feats: set[str]) -> dict[str, Any]:
        return {"winners": list(winners)}
