"""An event as plain values, for pages, the API and exports."""

from collections import Counter, defaultdict
from typing import Any

from campaigns.standings import OUTCOMES
from companions import clock
from events import results
from events.access import Access
from events.rounds import MINUTE, Pairing, Round
from events.standings import explain, percent
from rules.library import GameContent

_LOW = 5 * MINUTE


def leader_word(game: GameContent) -> str:
    return game.leader_type.name if game.leader_type else ""


def places(access: Access) -> list[dict[str, Any]]:
    names, state = access.names, access.state
    return [
        {
            "place": row.place,
            "player": row.player,
            "name": names[row.player],
            "points": row.line.points,
            **row.line.record,
            "byes": row.line.byes,
            "opponents_rate": float(row.opponents_rate),
            "dropped": row.player in state.dropped,
        }
        for row in access.standings
    ]


def standings(access: Access) -> list[dict[str, Any]]:
    """The places, each with its reason."""
    names = access.names
    return [
        row | {"why": explain(access.state, access.standings, index, names)}
        for index, row in enumerate(places(access))
    ]


def opponents_rates(access: Access) -> dict[int, list[str]]:
    """For each player, what their tie-break is the average of."""
    names, rates = access.names, {row.player: percent(row.rate) for row in access.standings}
    return {
        row.player: [f"{names[other]} {rates[other]}" for other in row.line.met.elements()]
        for row in access.standings
    }


def leaders(access: Access) -> list[dict[str, Any]] | None:
    """How each Hero did, byes aside. None until the end, and while this visitor may not know."""
    if not (access.state.finished and access.sees_all_lists):
        return None
    decks = {n: each for n, each in access.lists(access.state.paired).items() if each.leader}
    records: dict[str, Counter[str]] = defaultdict(Counter)
    for table in (table for played in access.state.rounds for table in played.tables):
        for player in table.players:
            if table.counted and player in decks:
                records[decks[player].leader][table.counted.of(player)] += 1
    found: dict[str, dict[str, Any]] = {}
    for row in access.standings:
        if deck := decks.get(row.player):
            record = {outcome: records[deck.leader][outcome] for outcome in OUTCOMES}
            first = {"name": deck.leader, "faction": deck.faction, "best_place": row.place}
            found.setdefault(deck.leader, first | record | {"players": 0})["players"] += 1
    return sorted(found.values(), key=lambda each: (-each["players"], each["best_place"]))


def round_clock(access: Access, now: int) -> dict[str, Any] | None:
    """While a round is being played."""
    played, minutes = access.state.current, access.state.settings.minutes
    if played is None or not minutes or not played.waiting:
        return None
    left = played.time_left(minutes, now)
    return {
        "left": left,
        "at": now,
        "running": played.stopwatch.since is not None,
        "begun": played.has_begun,
        "text": clock.minutes(left) if left > 0 else f"+{clock.minutes(-left // 1000 * 1000)}",
        "phase": "over" if left <= 0 else "low" if left <= _LOW else "",
    }


def tables(access: Access, played: Round) -> list[dict[str, Any]]:
    earlier = access.state.rounds[: played.number - 1]
    met = {frozenset(table.players) for each in earlier for table in each.tables}
    names = access.names
    return [
        table_of(access, played, table, names)
        | {"is_repeat": not played.is_cut and frozenset(table.players) in met}
        for table in played.tables
    ]


def table_of(
    access: Access, played: Round, table: Pairing, names: dict[int, str]
) -> dict[str, Any]:
    state, result = access.state, table.result
    seats = [
        {
            "id": player,
            "name": names[player],
            "outcome": result.of(player) if result else "",
            "dropped": player in state.dropped,
        }
        for player in table.players
    ]
    claims = table.reports.items() if table.status == "disputed" else ()
    return {
        "round": played,
        "number": table.number,
        "players": table.players,
        "seats": seats,
        "status": table.status,
        "is_over": state.is_over(played),
        "result": results.in_words(result, names) if result else "",
        "score": results.score(result).strip() if result else "",
        "claims": [f"{names[by]} says {results.in_words(said, names)}." for by, said in claims],
        "choices": results.organisers_choices(
            {player: names[player] for player in table.players},
            state.settings.best_of,
            not played.is_cut,
            result,
        )
        if access.is_organiser and not table.is_bye
        else (),
    }
