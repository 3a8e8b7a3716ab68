"""Reads a long JSON list of records one at a time, so that its length costs no memory."""

import codecs
import re
from collections.abc import Iterator
from typing import Any

import ijson  # type: ignore[import-untyped]

from cardsite import limits
from games.data import DataError
from rules.imports.files import File

WHOLE_BYTES = 4 * limits.MB  # a file up to this is read whole, and so may be in any encoding
RECORD_BYTES = 4 * limits.MB
STREAM_BYTES = 4096 * limits.MB  # unpacked


def long_list(file: File, list_key: str) -> Iterator[Any] | None:
    """None if the file is short, or is no list in UTF-8."""
    with file.stream() as stream:
        head = stream.read(WHOLE_BYTES + 1)
    if len(head) <= WHOLE_BYTES:
        return None
    mark = len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0
    if re.match(rb"\s*\[\s*\{", head[mark:]):
        return _items(file, "item", mark)
    if re.match(rb'\s*\{\s*"', head[mark:]) and f'"{list_key}"'.encode() in head:
        return _items(file, f"{list_key}.item", mark)
    return None


def _items(file: File, prefix: str, skipped: int) -> Iterator[Any]:
    items, count, since_item, size = ijson.sendable_list(), 0, 0, 0
    parser = ijson.items_coro(items, prefix, use_float=True)
    try:
        with file.stream() as stream:
            stream.read(skipped)
            while piece := stream.read(64 * limits.KB):
                parser.send(piece)
                size, since_item = size + len(piece), 0 if items else since_item + len(piece)
                if since_item > RECORD_BYTES:
                    most = RECORD_BYTES // limits.MB
                    raise DataError(f"{file.name}, card {count + 1}: it is larger than {most} MB.")
                if size > STREAM_BYTES:
                    raise DataError(f"{file.name} holds more than {STREAM_BYTES // limits.MB} MB.")
                count += len(items)
                yield from items
                items.clear()
        parser.close()
    except ijson.JSONError as error:
        problem = str(error).splitlines()[0][:200]
        raise DataError(f"{file.name} is not valid JSON after card {count:,}: {problem}") from error
    yield from items
