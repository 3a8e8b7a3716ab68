"""The one interface through which a game offers what is special about it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from games.cards import CardFacts, DeckList, Dial, DrawRules, Measure
from games.catalogue import CatalogueReader
from games.deck_code import DeckCodec, PackedList
from games.services import Services

if TYPE_CHECKING:
    from games.engine.base import AnyEngine
    from games.engine.tracking import Tracker


class Plugin:
    """The defaults suit a game that is data alone. Others export a subclass as `plugin.PLUGIN`."""

    reader: CatalogueReader | None = None
    codec: DeckCodec = PackedList()
    dial: Dial | None = None
    draw_rules: DrawRules | None = None
    tracker: "type[Tracker[Any, Any]] | None" = None  # without one, playtests say nothing of cards
    serial_rarity: str = ""  # cards of this rarity are numbered one-offs, looked up one by one
    services: Services = Services()

    def cards(self) -> Sequence[CardFacts]:
        """The bundled cards."""
        return ()

    def engine(self) -> "AnyEngine | None":
        return None

    def dealing(self, deck: DeckList) -> DrawRules | None:
        """`draw_rules`, as this deck's format and cards change them."""
        return self.draw_rules

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        """The game's own figures for a deck's page."""
        return ()

    def spelt_out(self, text: str, language: str = "en") -> str:
        """A card's text, with each keyword that its source left as a raw code in words."""
        return text

    def keywords(self) -> Mapping[str, Mapping[str, str]]:
        """For each language but English, the keywords that its cards print, and their English."""
        return {}

    def normal_code(self, code: str) -> str:
        """The one spelling of a printing's code."""
        return code.strip().upper()

    def card_key(self, code: str) -> str:
        """What all printings of one card have in common."""
        return self.normal_code(code)

    def version_tag(self, code: str) -> str:
        """What tells this version from others of its name, as in `Kelon Elemental (R1)`."""
        return ""

    def infer(self, code: str, family: Callable[[str], Sequence[CardFacts]]) -> CardFacts | None:
        """What a well-formed code tells of a card that the database lacks."""
        return None

    def serial_code(self, card: CardFacts, serial: int) -> str | None:
        """The code of a numbered one-off of this card's family, if the family has any."""
        return None

    def serial_number(self, code: str) -> int | None:
        """The number of a one-off within its set and family; None for any other card."""
        return None
