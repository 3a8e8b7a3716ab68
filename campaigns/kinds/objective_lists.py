"""Gives a typed list of objectives its ids, so that those already ticked stay ticked."""

from collections.abc import Mapping

from msgspec.structs import replace

from campaigns.entries import AddObjective, Entry, SetObjectives
from cardsite import ids
from cardsite.text import fold


def new_id() -> str:
    return f"own-{ids.new_id()[:8]}"


def _key(text: str) -> str:
    return fold(text).rstrip(".")


def settled(entry: SetObjectives, known: Mapping[str, str]) -> SetObjectives:
    """`known` has the chapter's texts by id. A line that repeats one of them is that objective."""
    by_text = {_key(text): (goal_id, text) for goal_id, text in known.items()}
    lines = {_key(text): text for text in entry.texts if text}
    pairs = [by_text.get(key) or (new_id(), text) for key, text in lines.items()]
    return replace(entry, ids=tuple(i for i, _ in pairs), texts=tuple(text for _, text in pairs))


def corrected(old: SetObjectives, new: SetObjectives, known: Mapping[str, str]) -> SetObjectives:
    """A line that takes the place of another is the same objective, reworded."""
    if new.chapter != old.chapter:
        return settled(new, known)
    had = {**known, **dict(zip(old.ids, old.texts, strict=False))}
    fresh = settled(new, had)
    freed = iter([goal_id for goal_id in old.ids if goal_id not in fresh.ids])
    return replace(fresh, ids=tuple(i if i in had else next(freed, i) for i in fresh.ids))


def unseen(entry: Entry, known: Mapping[str, str]) -> dict[str, str]:
    """The texts of the objectives that an entry brings in, by id, whether or not it holds."""
    given = {}
    if isinstance(entry, AddObjective):
        given = {entry.objective: entry.text}
    elif isinstance(entry, SetObjectives):
        given = dict(zip(entry.ids, entry.texts, strict=False))
    return {goal_id: text for goal_id, text in given.items() if goal_id not in known}
