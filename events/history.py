"""The log in words, so that an organiser can see who did what."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from cardsite.text import counted
from events import entries
from events.access import Access
from events.entries import ORGANISER, Entry
from events.results import in_words


def lines(access: Access) -> Iterator[tuple[datetime, str, str]]:
    """When, who and what, the latest first."""
    names = access.names
    for each in reversed(access.state.log[1:]):
        who = "Organiser" if each.by == ORGANISER else names[each.by]
        yield each.made, who, _worded(each.body, names)


def _worded(entry: Entry, names: Mapping[int, str]) -> str:
    match entry:
        case entries.Join():
            return f"Signed up {names[entry.player]}"
        case entries.HandIn():
            return f"Handed in a list for {names[entry.player]}"
        case entries.Remove():
            return f"Removed {names[entry.player]}"
        case entries.Drop():
            return f"Dropped {names[entry.player]}"
        case entries.Return():
            return f"Brought {names[entry.player]} back"
        case entries.Pair():
            return f"Paired {counted(len(entry.tables), 'table')}" + " in the top cut" * entry.cut
        case entries.Unpair():
            return f"Took back the pairings of round {entry.round}"
        case entries.Swap():
            return f"Swapped {names[entry.player]} and {names[entry.other]} in round {entry.round}"
        case entries.SeatLate():
            return f"Seated {names[entry.player]} in round {entry.round}"
        case entries.Report():
            said = in_words(entry.outcome, names) if entry.outcome else "cleared"
            return f"Round {entry.round}, table {entry.table}: {said}"
        case entries.Clock():
            return "Started the clock" if entry.running else "Paused the clock"
        case entries.AddTime():
            verb = "Added" if entry.minutes > 0 else "Took off"
            return f"{verb} {counted(abs(entry.minutes), 'minute')}"
        case entries.ShowLists():
            return "Opened the lists" if entry.open else "Hid the lists"
        case entries.Configure():
            return "Changed the settings"
        case entries.Finish():
            return "Finished the event"
        case entries.Reopen():
            return "Reopened the event"
