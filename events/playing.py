"""A pairing's companion table. Its result is shown to the players, who still report it."""

from django.core.exceptions import PermissionDenied

from companions import hosting
from companions.models import Table
from companions.state import RefusedError
from events.access import Access
from events.entries import EventError
from events.recording import writing
from events.rounds import Pairing, Round


def pairing_key(played: Round, table: Pairing) -> str:
    """By who plays, since a swap changes who is at a numbered table."""
    return " ".join(map(str, (played.number, *sorted(table.players))))


def own_pairing(access: Access) -> tuple[Round, Pairing, int]:
    played, you = access.state.current, access.you
    table = played.table_of(you) if played and not access.state.finished else None
    if not (played and table and you) or table.is_bye:
        raise PermissionDenied("You have no match to play just now.")
    return played, table, you


def _table_key(access: Access, played: Round, table: Pairing) -> str:
    return f"event {access.event.pk} {pairing_key(played, table)}"


def companion(access: Access, played: Round, table: Pairing) -> Table | None:
    return hosting.opened_for(_table_key(access, played, table)).first()


def has_table(access: Access) -> bool:
    played, table, _ = own_pairing(access)
    return companion(access, played, table) is not None


def sit_down(access: Access) -> Table:
    """The first of the two opens the table, and the second joins it."""
    with writing(access) as at:
        played, table, you = own_pairing(at)
        assert at.user
        try:
            if found := companion(at, played, table):
                hosting.take_seat(found, at.user, at.names[you])
                return found
            at.has_changed = True
            return hosting.open_for(
                at.user,
                at.game,
                [at.names[player] for player in table.players],
                key=_table_key(at, played, table),
                title=f"{at.event.name}: {played.name}, table {table.number}",
                back=at.event.get_absolute_url(),
                own_player=at.names[you],
                log_label="Report the result",
            )
        except RefusedError as error:
            raise EventError(str(error)) from error


def results_at(table: Table) -> list[str]:
    """Each game's, the earliest first."""
    results = reversed(hosting.results(table))
    return [f"{each.winners[0]} won" if each.winners else "a draw" for each in results]


def close_tables(access: Access, player: int) -> None:
    """Their seats and logs bear the player's name."""
    for table in Table.objects.filter(opened_for__startswith=f"event {access.event.pk} "):
        if str(player) in table.opened_for.split()[3:]:
            table.delete()
