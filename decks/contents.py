"""A deck's codes and quantities, joined with what is known of each card."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec

from games.cards import CardFacts, DeckList
from games.formats import Where
from rules.library import GameContent
from rules.one_offs.finding import find_cards, find_for_each

_Cards = Iterable[Sequence[str | int]]  # pairs of code and quantity


class Line(NamedTuple):
    code: str  # the printing that the deck holds
    card: CardFacts
    quantity: int


def count(lines: Iterable[Line]) -> int:
    return sum([line.quantity for line in lines])


class Contents:
    def __init__(
        self,
        game: GameContent,
        cards: _Cards,
        owner: int | None = None,
        known: Mapping[str, CardFacts] | None = None,
    ) -> None:
        """`owner` is the user whose entered cards count. Cards in `known` cost no query."""
        self.game, self.owner = game, owner
        pairs = [(str(code), int(quantity)) for code, quantity in cards]
        known = known or {}
        found = find_cards(game, (code for code, _ in pairs if code not in known), owner)
        self.lines = [
            Line(code, known.get(code) or found.get(code) or _removed(code), quantity)
            for code, quantity in pairs
        ]
        self.total = count(self.lines)
        self._matching: dict[Where, list[Line]] = {Where(): self.lines}

    @classmethod
    def of_each(
        cls, game: GameContent, decks: Iterable[tuple[_Cards, int | None]]
    ) -> list["Contents"]:
        """Many decks, each given with its owner, for the queries of one."""
        listed = [(list(cards), owner) for cards, owner in decks]
        wanted = [([str(code) for code, _ in cards], owner) for cards, owner in listed]
        return [
            cls(game, cards, owner, known)
            for (cards, owner), known in zip(listed, find_for_each(game, wanted), strict=True)
        ]

    @cached_property
    def known(self) -> dict[str, CardFacts]:
        """Its cards by the codes that it holds."""
        return {line.code: line.card for line in self.lines}

    @cached_property
    def one_offs_key(self) -> bytes:
        """One-offs change no revision of the game, so a cache of a deck is keyed by this too."""
        rarity = self.game.plugin.serial_rarity
        return msgspec.json.encode([c for _, c, _ in self.lines if rarity and c.rarity == rarity])

    def matching(self, where: Where) -> list[Line]:
        lines = self._matching.get(where)
        if lines is None:
            lines = self._matching[where] = [ln for ln in self.lines if where.matches(ln.card)]
        return lines

    @cached_property
    def leader(self) -> CardFacts | None:
        return next((line.card for line in self.lines if self.game.is_leader(line.card)), None)

    @cached_property
    def by_card(self) -> dict[str, int]:
        """Quantities by each card's usual code, whichever printings the deck holds."""
        quantities: dict[str, int] = {}
        for _, card, quantity in self.lines:
            quantities[card.code] = quantities.get(card.code, 0) + quantity
        return quantities

    @cached_property
    def shuffled(self) -> list[Line]:
        """The cards that can be drawn."""
        return [line for line in self.lines if not self.game.is_leader(line.card)]

    def groups(self) -> list[tuple[str, list[Line]]]:
        """Headings and their lines: by type, then by cost and name."""
        by_type: dict[str, list[Line]] = {slug: [] for slug in self.game.types}
        for line in sorted(self.lines, key=_reading_order):
            by_type.setdefault(line.card.type, []).append(line)
        return [(self._heading(slug, lines), lines) for slug, lines in by_type.items() if lines]

    def _heading(self, slug: str, lines: list[Line]) -> str:
        kind = self.game.types.get(slug)
        if kind is None:
            return slug.title() or "Unlisted"
        return kind.name if kind.leader and count(lines) == 1 else kind.plural

    def deck_list(self, name: str = "", format_slug: str = "standard") -> DeckList:
        """The deck as engines take it."""
        cards = {line.card.code: line.card for line in self.lines}
        families = {card.family: card for card in cards.values() if card.origin == "unlisted"}
        related = [card for family in families for card in self.game.catalogue.family(family)]
        quantities = tuple((cards[code], n) for code, n in self.by_card.items())
        return DeckList(name, quantities, format_slug, tuple(related))


def _reading_order(line: Line) -> tuple[bool, int, str, str]:
    return line.card.cost is None, line.card.cost or 0, line.card.name, line.code


def _removed(code: str) -> CardFacts:
    """A card that the site's owner has deleted since it went into the deck."""
    return CardFacts(code=code, name=code, type="", origin="unlisted")
