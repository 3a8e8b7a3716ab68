"""Changes to a game's rules that leave its unfinished matches playable.

A game declares each one in its `engine/changes.py`, and lists them in `Engine.changes`.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")

FIRST_VERSION = 1
NEWEST = 2**31 - 1  # the rules of a game that no match has pinned: every change applies


class Change(Struct, frozen=True):
    """Rule code asks `state.follows(change)`, and keeps the old way for matches that don't.

    An upgrade edits stored data in place, as the dicts and lists that it was encoded to, from the
    shape before this change to the shape after it. The state's also gets the match's definitions.
    """

    version: int  # the engine's, from this change on
    summary: str
    upgrade_state: Callable[[Any, Any], None] | None = None
    upgrade_cards: Callable[[Any], None] | None = None


def newest_version(changes: Sequence[Change]) -> int:
    versions = [change.version for change in changes]
    if versions != list(range(versions[0], versions[0] + len(versions))):
        raise ValueError(f"Changes must be numbered one after another, not {versions}.")
    return versions[-1]


def shape_version(changes: Sequence[Change]) -> int:
    """The version that last changed the state's shape."""
    return max((each.version for each in changes if each.upgrade_state), default=FIRST_VERSION)


def read_state(data: bytes, shape: type[T], changes: Sequence[Change], since: int, cards: Any) -> T:
    upgrades = [each.upgrade_state for each in changes if each.version > since]
    return _read(data, shape, upgrades, cards)


def read_cards(data: bytes, shape: type[T], changes: Sequence[Change], since: int) -> T:
    return _read(data, shape, [each.upgrade_cards for each in changes if each.version > since])


def _read(
    data: bytes, shape: type[T], upgrades: Sequence[Callable[..., None] | None], *more: Any
) -> T:
    if any(upgrades):
        plain = msgspec.msgpack.decode(data)
        for upgrade in filter(None, upgrades):
            upgrade(plain, *more)
        data = msgspec.msgpack.encode(plain)
    return msgspec.msgpack.decode(data, type=shape)
