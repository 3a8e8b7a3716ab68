"""What a player sees first: their table, their opponent and their result."""

from typing import Any

from events import on_site, playing, results, showing
from events.access import Access
from events.entries import ORGANISER
from events.rounds import Pairing, Round


def seat(access: Access, you: int) -> dict[str, Any]:
    state = access.state
    own = [(each, table) for each in state.rounds if (table := each.table_of(you))]
    matches = [_match(access, you, each, table) for each, table in own]
    now = None
    if own and not state.is_over(own[-1][0]):
        now = matches.pop() | _places_to_play(access, you, *own[-1])
    return {
        "id": you,
        "name": access.names[you],
        "now": now,
        "earlier": matches[::-1],
        "standing": next(row for row in access.standings if row.player == you),
        "decklist": access.lists([you]).get(you),
        "is_frozen": you in state.frozen,
        "dropped": you in state.dropped,
        "may_return": access.is_organiser or state.dropped.get(you) != ORGANISER,
    }


def _match(access: Access, you: int, played: Round, table: Pairing) -> dict[str, Any]:
    names = access.names
    shown = showing.table_of(access, played, table, names)
    if table.is_bye:
        return shown | {"outcome": "won"}
    [other] = table.opponents(you)
    yours, theirs, result = table.reports.get(you), table.reports.get(other), table.result
    chosen = result if table.is_ruled else yours
    best_of = access.state.settings.best_of
    return shown | {
        "opponent": names[other],
        "outcome": result.of(you) if result else "",
        "result": results.in_words(result, names, you) if result else "",
        "score": results.score(result, result.of(you) == "lost").strip() if result else "",
        "you_said": results.in_words(yours, names, you) if yours else "",
        "they_said": results.in_words(theirs, names, you) if theirs else "",
        "columns": results.players_choices(you, other, best_of, not played.is_cut, chosen),
        "is_locked": table.is_ruled and not access.is_organiser,
    }


def _places_to_play(access: Access, you: int, played: Round, table: Pairing) -> dict[str, Any]:
    if table.is_bye:
        return {}
    companion, site = playing.companion(access, played, table), on_site.games(access, played, table)
    return {
        "companion": companion,
        "games": (playing.results_at(companion) if companion else []) + site.results,
        "on_site": on_site.is_offered(access, table),
        "site_match": site.in_play,
        "asked": site.asked and ("you" if site.asked.asked_by == you else "they"),
    }
