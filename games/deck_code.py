"""Deck codes, and the form that a game uses unless it has its own."""

import base64
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

_PREFIX = "CS1-"  # the digit is the format's version
_LARGEST = 256 * 1024  # bytes, once unpacked


class DeckCodeError(ValueError):
    """A deck code is damaged, or a deck doesn't fit in one."""


class DeckCodec(Protocol):
    def decode(self, code: str) -> list[tuple[str, int]]:
        """Card codes and quantities. Raises `DeckCodeError`."""

    def encode(
        self, cards: Sequence[tuple[str, int]], printings: Callable[[str], Sequence[str]]
    ) -> str:
        """`printings` gives a card's other codes, for one that doesn't fit."""


class Decoded(NamedTuple):
    layout: str  # as in "read in Taum's layout"
    cards: list[tuple[str, int]]


class NamedLayout(NamedTuple):
    """A layout that users may ask for, as an export of its own."""

    label: str
    encode: Callable[[Sequence[tuple[str, int]], Callable[[str], Sequence[str]]], str]


@runtime_checkable
class SeveralLayouts(Protocol):
    """What a codec adds if its game's codes come in layouts that only their cards tell apart."""

    named_layouts: Mapping[str, NamedLayout]

    def readings(self, code: str, is_listed: Callable[[str], bool]) -> list[Decoded]:
        """The likeliest first, then any as likely that differ. Raises `DeckCodeError`."""


class PackedList:
    """Lines of quantity and code, through zlib (whose checksum catches damage) and Base64."""

    def decode(self, code: str) -> list[tuple[str, int]]:
        if not code.startswith(_PREFIX):
            raise DeckCodeError(f"it should start with {_PREFIX}")
        unpacker = zlib.decompressobj()
        try:
            packed = base64.urlsafe_b64decode(code.removeprefix(_PREFIX) + "==")
            lines = unpacker.decompress(packed, _LARGEST).decode().splitlines()
        except (ValueError, zlib.error) as error:
            raise DeckCodeError("it is damaged") from error
        found = [re.fullmatch(r"([0-9]{1,4}) (\S+)", line) for line in lines]
        if not unpacker.eof or unpacker.unused_data or not all(found):
            raise DeckCodeError("it is damaged, or part of it is missing")
        return [(each[2], int(each[1])) for each in found if each]

    def encode(
        self, cards: Sequence[tuple[str, int]], printings: Callable[[str], Sequence[str]]
    ) -> str:
        packed = zlib.compress("\n".join(f"{n} {code}" for code, n in cards).encode(), 9)
        return _PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")
