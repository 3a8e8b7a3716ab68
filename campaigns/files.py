"""Reads a JSON file that the site exported, however it was saved since."""

import datetime
import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec

from cardsite import limits
from cardsite.text import NotTextError, decode, tidy

T = TypeVar("T")
# Databases can't store every year that Python can, once it is moved to their time zone.
_YEARS = range(1970, 9000)
# Far more than the fullest log has. A file of nothing but empty lists would take 200 MB to hold.
MOST_VALUES, MOST_LISTS_AND_OBJECTS = 500_000, 100_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


class FileError(ValueError):
    """A file can't be imported. The message says why."""


class Kind(NamedTuple):
    """A kind of export. Each has a `log` of records."""

    one: str  # such as "a campaign"
    format: str
    version: int
    most_bytes: int
    most_records: int
    most_depth: int


def read(data: bytes, kind: Kind, shape: type[T]) -> T:
    """Raises `FileError`."""
    if len(data) > kind.most_bytes:
        raise FileError(f"The file is too large; the limit is {kind.most_bytes // limits.MB} MB.")
    too_deep = FileError(f"The file is nested more than {kind.most_depth} levels deep.")
    try:
        fields = msgspec.json.decode(_uncrowded(_unfenced(decode(data))))
    except NotTextError as error:
        raise FileError(f"This isn't {kind.one}'s JSON file. Choose one made by Export.") from error
    except msgspec.DecodeError as error:
        raise FileError(f"The file isn't whole, valid JSON: {error}.") from error
    except RecursionError as error:
        raise too_deep from error
    if not isinstance(fields, dict) or fields.get("format") != kind.format:
        noun = kind.one.split()[-1]
        raise FileError(f"This isn't an exported {noun}: its `format` should be “{kind.format}”.")
    if fields.get("format_version") not in (kind.version, str(kind.version)):
        raise FileError(
            f"This site reads `format_version` {kind.version}, and the file has another. "
            "If it is from a newer Cardsite, update this one."
        )
    if isinstance(fields.get("log"), list) and len(fields["log"]) > kind.most_records:
        whose = f"{kind.one.capitalize()}'s"
        raise FileError(f"{whose} log may hold at most {kind.most_records:,} records.")
    if _is_deeper(fields, kind.most_depth):
        raise too_deep
    try:
        return msgspec.convert(fields, shape, strict=False)
    except msgspec.ValidationError as error:
        raise FileError(f"The file is damaged: {tidy(str(error))[:200]}.") from error


def check_years(moments: Iterable[datetime.datetime]) -> None:
    if any(each.year not in _YEARS for each in moments):
        raise FileError(f"The file has a time outside the years {_YEARS[0]} to {_YEARS[-1]}.")


def _unfenced(text: str) -> str:
    """Without the backticks that a chat puts around a pasted file."""
    return text.lstrip("\ufeff").strip().strip("`").removeprefix("json")


def _uncrowded(text: str) -> str:
    """Counts before anything is built."""
    bare, strings = _STRING.subn("", text, count=2 * MOST_VALUES)
    is_crowded = strings == 2 * MOST_VALUES or bare.count(",") > MOST_VALUES
    if is_crowded or bare.count("[") + bare.count("{") > MOST_LISTS_AND_OBJECTS:
        raise FileError(
            f"The file has too many items. It may hold {MOST_VALUES:,} values, "
            f"in {MOST_LISTS_AND_OBJECTS:,} lists and objects."
        )
    return text


def _is_deeper(fields: object, depth: int) -> bool:
    level: list[Any] = [fields]
    for _ in range(depth):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    return bool(level)
