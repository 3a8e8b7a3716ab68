"""Tables, for `cardsite.accounts.personal_data`."""

from cardsite.accounts.models import User
from cardsite.accounts.personal_data import Files, as_json
from companions import tables
from companions.api import present


def files(user: User) -> Files:
    # A guest who signs in may bring a second place at the same table.
    for code, member in {each.table.code: each for each in tables.memberships(user)}.items():
        table = present(member)
        del table["watch"]  # it would let the file's reader follow the table
        yield f"tables/{code}.json", as_json(table)


def forget(user: User) -> None:
    """Leaving properly hands each table to another host. One that is left empty goes."""
    for member in {each.table_id: each for each in tables.memberships(user)}.values():
        tables.leave(member)
        if not member.table.members.exists():
            member.table.delete()


def prune() -> dict[str, int]:
    return {"idle table": tables.prune()}
