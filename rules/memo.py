"""A cache that is bounded by bytes, since visitors choose some of its keys and values."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import is_dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

_ENTRY_BYTES = 200  # what the cache's own two tables spend on an entry


class Memo:
    """When it is full, the oldest entries go. Read `values`; write with `add`."""

    def __init__(self, most_bytes: int, most_entries: int) -> None:
        self.most_bytes, self.most_entries = most_bytes, most_entries
        self.values: dict[Hashable, Any] = {}
        self.bytes = 0
        self._sizes: OrderedDict[Hashable, int] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, key: Hashable, value: object) -> None:
        size = _ENTRY_BYTES + _size_of((key, value))
        if size > self.most_bytes // 2:  # it would push out nearly all the rest
            return
        with self._lock:
            self.bytes += size - self._sizes.get(key, 0)
            self.values[key], self._sizes[key] = value, size
            while self.bytes > self.most_bytes or len(self.values) > self.most_entries:
                oldest, freed = self._sizes.popitem(last=False)
                del self.values[oldest]
                self.bytes -= freed


def _size_of(value: object) -> int:
    """Follows plain data only: another object, such as a game, is shared and not held here."""
    size, seen, waiting = 0, set[int](), [value]
    while waiting:
        each = waiting.pop()
        if id(each) in seen:
            continue
        seen.add(id(each))
        size += sys.getsizeof(each)
        if isinstance(each, dict):
            waiting += (*each, *each.values())
        elif isinstance(each, list | tuple | set | frozenset):
            waiting += each
        elif isinstance(each, Struct):
            waiting += astuple(each)
        elif is_dataclass(each):
            waiting += (getattr(each, name, None) for name in each.__dataclass_fields__)
    return size
