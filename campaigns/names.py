"""Later entries follow a corrected name: a player's, or the number of a mission."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from campaigns.entries import Entry, NewPlayer, OwnMission, Rename
from cardsite.text import fold

_PLAYER_FIELDS = ("player", "winner", "leader", "players", "winners")


def given_by(entry: Entry) -> str:
    """The name by which later entries know what this one brings in, if anything."""
    if isinstance(entry, NewPlayer | Rename):
        return entry.name
    return entry.number if isinstance(entry, OwnMission) else ""


def respelt(entry: Entry, old: Entry, new: Entry) -> Entry:
    """`entry`, with the name that `new` gives wherever it had the one that `old` gave."""
    wrong, right = fold(given_by(old)), given_by(new)

    def mended(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(mended, value))
        return right if fold(value) == wrong else value

    fields: tuple[str, ...] = _PLAYER_FIELDS
    if isinstance(old, OwnMission):
        fields = ("mission",)
    elif isinstance(entry, NewPlayer):  # coming back after leaving
        fields = ("name",)
    return replace(entry, **{f: mended(getattr(entry, f)) for f in fields if hasattr(entry, f)})


def followers(later: Iterable[tuple[int, Entry, bool]], old: Entry, new: Entry) -> tuple[int, ...]:
    """The ids of the entries that use the old name. Each comes with whether it counts."""
    found = []
    for entry_id, entry, counts in later:
        if respelt(entry, old, new) != entry:
            found.append(entry_id)
            if counts and isinstance(entry, Rename):
                break  # from here on, the name may be someone else's
    return tuple(found)
