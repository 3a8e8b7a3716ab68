"""Reading a game's data files into typed structures."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


class DataError(ValueError):
    """A game's file is wrong. The message names the file and the place."""


def decode_toml(text: str, shape: type[T], name: str) -> T:
    try:
        return msgspec.toml.decode(text, type=shape)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise DataError(f"{name}: {error}") from error


def read_toml(path: Path, shape: type[T]) -> T:
    return decode_toml(path.read_text(encoding="utf-8"), shape, f"{path.parent.name}/{path.name}")


def read_cards(folder: Path, shape: type[T], files: str = "*") -> list[T]:
    """The `[[card]]` tables in a game's `cards/`, in the order of the files' names."""
    tables = dict[str, list[shape]]  # type: ignore[valid-type]
    paths = sorted(folder.glob(f"cards/{files}.toml"))
    return [card for path in paths for card in read_toml(path, tables)["card"]]


def read_position(written: dict[str, Any], shape: type[T]) -> T:
    """A scenario's `position` table, in the shape that its game gives it."""
    try:
        return msgspec.convert(written, shape)
    except msgspec.ValidationError as error:
        raise DataError(f"position: {error}") from error
