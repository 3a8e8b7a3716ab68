"""A result in words, and the buttons that give one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from events import entries
from events.entries import EventError, Outcome

_WINS, _DRAWS = ((2, 0), (2, 1), (1, 0)), ((1, 1), (0, 0))
_VALUE = re.compile(r"(draw|[0-9]{1,5})(?: ([0-2])-([0-2]))?")


class Choice(NamedTuple):
    value: str
    label: str
    is_chosen: bool
    score: str = ""


def in_words(outcome: Outcome, names: Mapping[int, str], you: int | None = None) -> str:
    if outcome.winner is None:
        return "both lost" if outcome.lost else f"a draw{score(outcome)}"
    return f"{'you' if outcome.winner == you else names[outcome.winner]} won{score(outcome)}"


def score(outcome: Outcome, is_loser: bool = False) -> str:
    if not outcome.games:
        return ""
    more, fewer = outcome.games
    return f" {fewer}–{more}" if is_loser else f" {more}–{fewer}"


def _outcomes(winner: int | None, best_of: int) -> list[Outcome]:
    if best_of == 1:
        return [Outcome(winner)]
    return [Outcome(winner, games) for games in (_WINS if winner else _DRAWS)]


def _choice(outcome: Outcome, label: str, chosen: Outcome | None, said: str = "") -> Choice:
    games = f" {outcome.games[0]}-{outcome.games[1]}" if outcome.games else ""
    value = "lost" if outcome.lost else f"{outcome.winner or 'draw'}{games}"
    return Choice(value, label, outcome == chosen, said)


def players_choices(
    you: int, other: int, best_of: int, can_draw: bool, chosen: Outcome | None
) -> dict[str, list[Choice]]:
    """A column of buttons for each of `won`, `drawn` and `lost`."""
    columns = {"won": (you, "I won"), "drawn": (None, "Draw"), "lost": (other, "I lost")}
    return {
        name: [
            _choice(each, label, chosen, score(each, name == "lost"))
            for each in _outcomes(winner, best_of)
        ]
        for name, (winner, label) in columns.items()
        if winner or can_draw
    }


def organisers_choices(
    players: Mapping[int, str], best_of: int, can_draw: bool, chosen: Outcome | None
) -> list[Choice]:
    outcomes = [each for player in players for each in _outcomes(player, best_of)]
    if can_draw:
        outcomes += [*_outcomes(None, best_of), Outcome(lost=True)]
    labels = (
        in_words(each, players)
        if each.winner
        else "Both lost"
        if each.lost
        else "Draw" + score(each)
        for each in outcomes
    )
    return [_choice(each, label, chosen) for each, label in zip(outcomes, labels, strict=True)]


def read_choice(value: str) -> Outcome | None:
    if value in ("clear", "lost"):
        return Outcome(lost=True) if value == "lost" else None
    found = _VALUE.fullmatch(value)
    if found is None:
        raise EventError("Choose who won.")
    winner, *games = found.groups()
    fields = {"winner": None if winner == "draw" else winner, "games": games[0] and games}
    outcome: Outcome = entries.read(fields, Outcome)
    return outcome
