"""A deck's list as pages show it: plain values for `components/deck_line.html`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardsite.text import fold
from decks.contents import Contents, Line, count
from decks.wording import card_title
from games.cards import CardFacts
from rules import faces
from rules.languages import ENGLISH, language_of, name_html, name_of, with_names
from rules.library import GameContent
from rules.one_offs.finding import is_one_off
from rules.serials import is_stand_in


class ShownLine(NamedTuple):
    game: str
    code: str
    quantity: int
    name: str  # as the reader sees it, marked with its language
    title: str
    cost: int | None
    tone: str
    rarity: str  # its gem and name, where they tell it from other versions
    origin: str
    serial: str  # of a one-off
    has_page: bool
    deck_id: str  # for a card that its owner entered, which is seen only through the deck
    after_entering: str  # where the entry form leads back to; empty if it isn't offered
    missing: int
    flagged: bool
    editable: bool


class Group(NamedTuple):
    heading: str
    total: int
    lines: list[ShownLine]


@dataclass(frozen=True)
class Marks:
    """What a page adds to the bare list."""

    flagged: Collection[str] = ()
    editable: bool = False
    deck_id: str = ""
    after_entering: str = ""
    missing: Mapping[str, int] = field(default_factory=dict)  # by a card's usual code


def full_title(game: GameContent, card: CardFacts) -> str:
    """With a one-off's number, since a deck may hold several of one name."""
    return f"{with_names(game, card_title(game, card), [card])} {_serial(game, card)}".rstrip()


def _serial(game: GameContent, card: CardFacts) -> str:
    serial = game.plugin.serial_number(card.code) if is_one_off(game, card) else None
    return "" if serial is None else "(no serial)" if is_stand_in(serial) else f"#{serial}"


def in_shown_order(deck: Contents) -> list[tuple[str, list[Line]]]:
    """`deck.groups()`, with cards of one cost ordered by the names that the reader sees."""

    def place(line: Line) -> tuple[bool, int, str]:
        return line.card.cost is None, line.card.cost or 0, fold(name_of(deck.game, line.card))

    if language_of(deck.game) == ENGLISH:
        return deck.groups()
    return [(heading, sorted(lines, key=place)) for heading, lines in deck.groups()]


def groups(deck: Contents, marks: Marks) -> list[Group]:
    return [
        Group(heading, count(lines), [shown(deck.game, line, marks) for line in lines])
        for heading, lines in in_shown_order(deck)
    ]


def shown(game: GameContent, line: Line, marks: Marks) -> ShownLine:
    card = line.card
    key = ("line", card.code, card.name, card.rarity, card.origin, language_of(game))
    name, title, rarity, serial = game.memo(key, lambda: _words(game, card))
    has_page = card.origin != "unlisted" or bool(game.catalogue.family(card.family))
    can_be_entered = card.origin == "unlisted" and is_one_off(game, card)
    return ShownLine(
        game=game.slug,
        code=line.code,
        quantity=line.quantity,
        name=name,
        title=title,
        cost=card.cost,
        tone=faces.tone(game, card),
        rarity=rarity,
        origin=card.origin,
        serial=serial,
        has_page=has_page,
        deck_id=marks.deck_id if card.origin == "entered" else "",
        after_entering=marks.after_entering if can_be_entered else "",
        missing=marks.missing.get(card.code, 0),
        flagged=line.code in marks.flagged,
        editable=marks.editable,
    )


def _words(game: GameContent, card: CardFacts) -> tuple[str, str, str, str]:
    serial = _serial(game, card)
    rarity = faces.rarity(game, card) if serial or card_title(game, card) != card.name else ""
    return name_html(game, card), full_title(game, card), rarity, serial
