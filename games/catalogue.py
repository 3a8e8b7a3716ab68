"""What a game's catalogue reader hands to the importer."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Protocol

from msgspec import Struct

from games.cards import CardFacts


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
    status: str = ""  # "banned" or "suspended"
    rulings: tuple[Ruling, ...] = ()


class CatalogueFile(Struct, frozen=True):
    printings: list[PrintingFacts]
    dated: date | None = None  # the latest date that the file mentions


# Fetches a path under the catalogue's address; None if there is no such file.
Fetch = Callable[[str], bytes | None]


class CatalogueReader(Protocol):
    url: str
    credit: str
    languages: tuple[str, ...]

    def read(self, name: str, text: str) -> CatalogueFile:
        """Read one JSON file. Raises `DataError`."""

    def paths(self, fetch: Fetch, languages: list[str]) -> Iterator[str]:
        """The files that the public catalogue may have."""
