"""Reading a game's data files into typed structures."""

from pathlib import Path
from typing import TypeVar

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
