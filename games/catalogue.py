"""What a game's catalogue reader hands to the importer."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from games.cards import CardFacts
from games.data import DataError


def with_line(error: Exception, text: str) -> str:
    """A JSON error's message, with a line number in place of its count of bytes."""

    def line(found: re.Match[str]) -> str:
        number = text.encode().count(b"\n", 0, int(found[1])) + 1
        return f"(line {number})"

    return re.sub(r"\(byte (\d+)\)", line, str(error))


class Ruling(Struct, frozen=True):
    question: str
    answer: str


class PrintingFacts(Struct, frozen=True):
    """One printing in one language. `card.code` is the printing's own code."""

    card: CardFacts
    language: str = "en"
    set_name: str = ""
    variant: str = ""  # "Promo", "Alternate art"
    number: str = ""
    precedence: int = 0  # where printings differ, the highest is right
    preference: int = 0  # the lowest gives the card its usual code; a bundled one has 0
    status: str | None = ""  # "banned" or "suspended"; None if the file doesn't say
    rulings: tuple[Ruling, ...] = ()
    type_name: str = ""  # as this language prints it


class SerialRanges(Struct, frozen=True):
    """Which serials of a set's one-offs belong to which faction."""

    set: str
    families: dict[str, dict[str, list[tuple[int, int]]]]  # by family, then by faction's slug


class SeasonList(Struct, frozen=True):
    """The one-offs that a format allows for a season."""

    pool: str
    season: str
    codes: list[str]


# Fetches a path under the catalogue's address; None if there is no such file.
Fetch = Callable[[str], bytes | None]


class Extra(Struct, frozen=True):
    """Files that go with a catalogue, from a host of their own."""

    name: str  # as in "Couldn't get <name>"
    url: str
    # Given the catalogue's paths, yields each file's path and whether it should exist.
    paths: Callable[[Fetch, list[str]], Iterator[tuple[str, bool]]]


class CatalogueReader(Protocol):
    url: str
    credit: str
    languages: tuple[str, ...]
    list_key: str  # under which a JSON object holds its records

    def read(self, name: str, text: str) -> list[PrintingFacts]:
        """Read one JSON file. Raises `DataError`."""

    def record(self, name: str, item: Any) -> PrintingFacts | None:
        """One record of the named file; None if it isn't meant as a card. Raises `ValueError`."""

    def document(self, name: str, data: Any) -> SerialRanges | SeasonList | None:
        """What a JSON file is, if it is no list of records. Raises `DataError`."""

    def extras(self, url: str) -> list[Extra]:
        """What to fetch beside the catalogue at this address. A mirror's are on that mirror."""

    def paths(self, fetch: Fetch, languages: list[str]) -> Iterator[str]:
        """The files that the public catalogue may have."""


def decode_json(name: str, text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DataError(f"{name} is not valid JSON: {with_line(error, text)}") from error


def records(name: str, data: Any, list_key: str) -> list[Any]:
    """A file holds a list of records, an object with such a list, or one record."""
    if isinstance(data, dict):
        data = data.get(list_key, [data])
    if not isinstance(data, list):
        raise DataError(f"{name} should hold a list of cards.")
    return data
