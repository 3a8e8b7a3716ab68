"""A deck's list as pages show it: plain values for `components/deck_line.html`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from decks.contents import Contents, Line, count
from decks.wording import card_title
from games.cards import CardFacts
from rules import faces
from rules.library import GameContent
from rules.one_offs.finding import is_one_off


class ShownLine(NamedTuple):
    game: str
    code: str
    quantity: int
    name: str
    title: str
    cost: int | None
    tone: str
    rarity: str  # its gem and name, where they tell it from other versions
    origin: str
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
    serial = game.plugin.serial_number(card.code) if is_one_off(game, card) else None
    title = card_title(game, card)
    return title if serial is None else f"{title} #{serial}"


def groups(deck: Contents, marks: Marks) -> list[Group]:
    return [
        Group(heading, count(lines), [shown(deck.game, line, marks) for line in lines])
        for heading, lines in deck.groups()
    ]


def shown(game: GameContent, line: Line, marks: Marks) -> ShownLine:
    card, title = line.card, full_title(game, line.card)
    has_page = card.origin != "unlisted" or bool(game.catalogue.family(card.family))
    can_be_entered = card.origin == "unlisted" and is_one_off(game, card)
    rarity = title != card.name and game.memo(
        ("rarity", card.rarity), lambda: faces.rarity(game, card)
    )
    return ShownLine(
        game=game.slug,
        code=line.code,
        quantity=line.quantity,
        name=card.name,
        title=title,
        cost=card.cost,
        tone=faces.tone(game, card),
        rarity=rarity or "",
        origin=card.origin,
        has_page=has_page,
        deck_id=marks.deck_id if card.origin == "entered" else "",
        after_entering=marks.after_entering if can_be_entered else "",
        missing=marks.missing.get(card.code, 0),
        flagged=line.code in marks.flagged,
        editable=marks.editable,
    )
