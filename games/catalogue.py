"""What a game's catalogue reader hands to the importer."""

import re
from collections.abc import Callable, Iterator
from typing import Protocol

from msgspec import Struct

from games.cards import CardFacts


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


# Fetches a path under the catalogue's address; None if there is no such file.
Fetch = Callable[[str], bytes | None]


class CatalogueReader(Protocol):
    url: str
    credit: str
    languages: tuple[str, ...]

    def read(self, name: str, text: str) -> list[PrintingFacts]:
        """Read one JSON file. Raises `DataError`."""

    def paths(self, fetch: Fetch, languages: list[str]) -> Iterator[str]:
        """The files that the public catalogue may have."""
