"""Places, and the reason for each. Points and tie-breaks come from the Swiss rounds alone."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from campaigns.standings import Tally, placed
from cardsite.text import counted
from events.state import State

_FLOORS = {"third": Fraction(1, 3), "quarter": Fraction(1, 4), "none": Fraction(0)}
_LOST, _PLAYING, _WON = range(3)


class Line(Tally[int]):
    """One player's Swiss results."""

    def __init__(self) -> None:
        super().__init__()
        self.byes = self.games_won = self.games = 0


@dataclass
class Standing:
    player: int
    line: Line
    rate: Fraction  # their own match-win rate, as it counts for their opponents
    opponents_rate: Fraction
    breaks: dict[str, Fraction | int]  # the tie-breaks in force, in order, by their wording
    cut: tuple[int, int] = (0, 0)  # the last round of the cut that they were in, and how it went
    place: int = 0


def lines(state: State) -> dict[int, Line]:
    settings = state.settings
    points = {"won": settings.win, "drawn": settings.draw, "lost": settings.loss}
    found = {player: Line() for player in state.players}
    for table in (table for played in state.swiss for table in played.tables):
        if (result := table.result) is None:
            continue
        for player in table.players:
            line, outcome = found[player], result.of(player)
            line.add(outcome, points[outcome], table.opponents(player))
            line.byes += table.is_bye
            # With no score given, a match counts as its shortest: 2-0, or 1-1 for a draw.
            more, fewer = result.games or ((1, 1) if outcome == "drawn" else (2, 0))
            line.games_won += fewer if outcome == "lost" else more
            line.games += more + fewer
    return found


def standings(state: State, seed: int) -> list[Standing]:
    """Those who share a place stand in an order drawn by lot, the same all through the event."""
    settings, tallies = state.settings, lines(state)
    floor = _FLOORS[settings.floor]
    rates = {
        player: max(floor, Fraction(line.points, settings.win * len(line.results) or 1))
        for player, line in tallies.items()
    }
    rows = {}
    for player in sorted(tallies, key=lambda player: random.Random(f"{seed} {player}").random()):
        line = tallies[player]
        met = [rates[other] for other in line.met.elements()]
        average = sum(met, Fraction(0)) / len(met) if met else floor
        breaks: dict[str, Fraction | int] = {"opponents' match-win rate": average}
        if settings.tie_break == "head-to-head":
            breaks = {"head-to-head points": line.head_to_head(tallies), **breaks}
        if settings.best_of > 1:
            breaks["game-win rate"] = Fraction(line.games_won, line.games or 1)
        rows[player] = Standing(player, line, rates[player], average, breaks)
    for played in state.cut:
        for table in played.tables:
            for player in table.players:
                won = table.result and table.result.winner == player
                rows[player].cut = (
                    played.number,
                    _WON if won else _LOST if table.result else _PLAYING,
                )
    scores = {p: (row.cut, row.line.points, *row.breaks.values()) for p, row in rows.items()}
    ranked = placed(scores)
    for place, player in ranked:
        rows[player].place = place
    return [rows[player] for _, player in ranked]


def explain(state: State, rows: list[Standing], index: int, names: Mapping[int, str]) -> str:
    """Why this row stands above the next one and below the one before."""
    row = rows[index]
    said = []
    if row.cut[0]:
        verb = ("Lost in", "Playing in", "Won in")[row.cut[1]]
        said.append(f"{verb} the {state.round(row.cut[0]).name.lower()}.")
    byes = f", with {counted(row.line.byes, 'bye')}" if row.line.byes else ""
    rounds = counted(len(row.line.results), "Swiss round" if state.cut else "round")
    said.append(f"{counted(row.line.points, 'point')} from {rounds}{byes}.")
    for word, place in (("Behind", index - 1), ("Ahead of", index + 1)):
        if 0 <= place < len(rows):
            said.append(_comparison(word, row, rows[place], names[rows[place].player]))
    return " ".join(said)


def _comparison(word: str, row: Standing, other: Standing, name: str) -> str:
    if row.cut != other.cut:
        return f"{word} {name} by the top cut."
    if row.line.points != other.line.points:
        return f"{word} {name} on points."
    for what, mine in row.breaks.items():
        if mine != (theirs := other.breaks[what]):
            digits = next((n for n in (1, 2, 3) if _shown(mine, n) != _shown(theirs, n)), 6)
            return f"{word} {name} on {what}: {_shown(mine, digits)} to {_shown(theirs, digits)}."
    return f"Level with {name} on every tie-break, so their order is drawn by lot."


def _shown(value: Fraction | int, digits: int) -> str:
    return percent(value, digits) if isinstance(value, Fraction) else str(value)


def percent(rate: Fraction, digits: int = 1) -> str:
    return f"{float(rate):.{digits}%}"
