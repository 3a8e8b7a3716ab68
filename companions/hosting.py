"""For an app, such as campaigns, that opens tables for its players and collects their results."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import QuerySet

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import counted
from companions import tables
from companions.models import Table
from companions.results import finished
from companions.state import Finished, Origin, RefusedError, Seat, State, Tap, Verdict
from games import registry
from games.companion import Companion
from rules.library import GameContent


class Result(NamedTuple):
    """One match's result. Players have the names that they were seated by, even if renamed."""

    id: str  # differs for each match at each table
    table: str  # its code
    title: str
    started: datetime
    players: tuple[str, ...]  # in turn order
    winners: tuple[str, ...]  # the whole team, if it won
    verdict: Verdict
    cooperative: bool
    log_url: str


def can_seat(game: GameContent, players: int) -> bool:
    offer = registry.companion(game.slug)[0]
    return offer.fewest <= players <= offer.most


def open_for(
    user: User,
    game: GameContent,
    players: Sequence[str],
    *,
    key: str,
    title: str,
    back: str,
    log: str = "",
    mode: str = "",
    options: Mapping[str, object] | None = None,
    own_player: str = "",
    log_label: str = "",
) -> Table:
    """Opens a lobby with a seat for each player to claim, and `user` as its host.

    `key` finds it again. `back` and `log` are paths on the site; in `log`, which the result's
    banner links to, `{table}` stands for the code and `{result}` for the result's id. `mode` and
    `options` are an engine's, and are used where the table has a setting for them. Raises
    `RefusedError` if the game's table can't seat the players.
    """
    offer = registry.companion(game.slug)[0]
    if not can_seat(game, len(players)):
        raise RefusedError(f"A {game.name} table can't seat {counted(len(players), 'player')}.")
    seats = [
        Seat(number, name[: limits.PLAYER_NAME_LENGTH], player=name)
        for number, name in enumerate(players, 1)
    ]
    state = State(
        seats=seats,
        seats_made=len(seats),
        settings=_settings(offer, mode, options or {}),
        origin=Origin(title, list(players), back, log or back, log_label),
    )
    own = next((seat.id for seat in seats if seat.player == own_player or len(seats) == 1), 0)
    return tables.open_table(game, user, Tap("join", seat=own), state, key).table


def take_seat(table: Table, user: User, player: str) -> None:
    """Brings `user` to the table, in the seat that was opened for `player` if it is still there."""
    seat = next((each.id for each in tables.read(table).seats if each.player == player), 0)
    tables.join(table, user, Tap("join", seat=seat))


def opened_for(key: str) -> QuerySet[Table]:
    """The latest changed first."""
    return Table.objects.exclude(opened_for="").filter(opened_for=key).order_by("-changed")


def result(table: Table) -> Result | None:
    """That of the match on the table, or None in the lobby and while it goes on."""
    at = tables.sitting(table)
    ended = finished(at)
    return _result(table, at.state, ended) if ended else None


def results(table: Table) -> list[Result]:
    """The latest first, with those from before Play again."""
    at = tables.sitting(table)
    ended = [finished(at), *reversed(at.state.finished)]
    return [_result(table, at.state, each) for each in ended if each]


def log_url(table: Table, state: State, match: int | None = None) -> str:
    """Where the result of that match, by default the latest, is added to the origin's log."""
    if state.origin is None:
        return ""
    result_id = _result_id(table, state.match if match is None else match)
    return state.origin.log.replace("{table}", table.code).replace("{result}", result_id)


def _settings(offer: Companion, mode: str, options: Mapping[str, object]) -> dict[str, int]:
    wanted = {**offer.modes.get(mode, {}), **options}
    return {
        each.key: int(value)
        for each in offer.settings
        if isinstance(value := wanted.get(each.key), int) and each.low <= value <= each.high
    }


def _result_id(table: Table, match: int) -> str:
    # A pruned table's code may be given again, but not its row's id.
    return f"{table.code}-{table.pk}-{match}"


def _result(table: Table, state: State, ended: Finished) -> Result:
    names = {seat.id: seat.player or seat.name for seat in ended.seats}
    return Result(
        id=_result_id(table, ended.match),
        table=table.code,
        title=state.origin.title if state.origin else "",
        started=datetime.fromtimestamp(ended.started / 1000, UTC)
        if ended.started
        else table.changed,
        players=tuple(names.values()),
        winners=tuple(names[seat] for seat in ended.outcome.winners),
        verdict=ended.outcome.verdict,
        cooperative=ended.cooperative,
        log_url=log_url(table, state, ended.match),
    )
