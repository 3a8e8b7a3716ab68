"""What a game declares of its community's services. Only `rules.services` does the asking."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from games.cards import CardFacts
from games.catalogue import PrintingFacts

ART_GIVES = "Pictures of the cards"
ART_IS_SENT = (
    "Each visitor's browser asks it for the pictures on the page, "
    "so it sees their IP address and those cards."
)


class Request(Struct, frozen=True):
    path: str  # under the service's address, starting with a slash
    body: Any = None  # if given, it is posted as JSON


# Gives the body of the answer.
Ask = Callable[[Request], bytes]


class LinkedDeck(Struct, frozen=True):
    name: str
    cards: tuple[tuple[str, int], ...]  # codes and quantities
    format: str = ""  # as the service calls it
    description: str = ""


class Service(Protocol):
    url: str  # its usual address
    gives: str  # both are sentences for the site's owner
    is_sent: str


class CardService(Service, Protocol):
    """Its methods raise `DataError` for an answer that makes no sense."""

    batch: int  # the most codes that it takes at once

    def cards(self, ask: Ask, codes: Sequence[str]) -> list[PrintingFacts]:
        """Those of these cards that it knows in full."""

    def statuses(self, ask: Ask) -> dict[str, str]:
        """Every banned or suspended printing but the one-offs, by code."""


class DeckService(Service, Protocol):
    def deck_id(self, link: str) -> str | None:
        """None unless this is a link to one of its decks."""

    def deck(self, ask: Ask, deck_id: str) -> LinkedDeck:
        """Raises `DataError` for an answer that makes no sense."""


class ArtService(Service, Protocol):
    def path(self, card: CardFacts, language: str) -> str:
        """Where the card's picture is, or nothing. A one-off's is an illustration alone."""


class Services(Struct, frozen=True):
    cards: CardService | None = None
    decks: DeckService | None = None
    art: ArtService | None = None
