"""Cards and decks as every part of the site passes them around."""

from typing import Literal

from msgspec import Struct

from games.spec import Data

# "entered" is a one-off that a player typed in. Of an "unlisted" card, only its code is known.
Origin = Literal["bundled", "imported", "entered", "unlisted"]


class CardFacts(Struct, frozen=True, omit_defaults=True):
    """A card as the rules see it. `faction`, `type` and `rarity` are slugs from `game.toml`."""

    code: str
    name: str
    type: str
    faction: str = ""
    rarity: str = ""
    cost: int | None = None
    stats: dict[str, int] = {}
    subtypes: tuple[str, ...] = ()
    # One ability a line. Markup: {X} symbol, [Keyword], [[Status]], #changed#.
    text: str = ""
    footer: str = ""  # text that the card sets apart at its foot
    set: str = ""
    family: str = ""  # shared by the versions of one card
    origin: Origin = "bundled"
    note: str = ""  # what on this card is ours rather than the maker's
    stand_ins: tuple[str, ...] = ()  # "cost" and the stat keys whose values we chose
    other_factions: tuple[str, ...] = ()  # an unlisted card may belong to one of these instead
    ban: str = ""  # why constructed formats refuse it, as the end of "<name> is ..."
    out_of_range: bool = False  # a one-off whose serial is in none of its set's known ranges
    pools: tuple[str, ...] = ()  # the seasonal lists that hold this one-off


class DeckList(Struct, frozen=True):
    name: str
    cards: tuple[tuple[CardFacts, int], ...]
    format: str = "standard"
    related: tuple[CardFacts, ...] = ()  # the listed versions of its unlisted cards


class ReadyDeck(Data, frozen=True):
    """A bundled deck, from `decks.toml`."""

    slug: str
    name: str
    cards: dict[str, int]
    format: str = "standard"
    about: str = ""


class Measure(Struct, frozen=True):
    """A figure that a game works out for a deck, such as its expected income per hand."""

    name: str
    value: str
    note: str = ""
    rule: str = ""


class Dial(Struct, frozen=True):
    """A number that the reader sets, on which a deck's measures depend."""

    name: str
    low: int
    high: int
    default: int = 0


class DrawRules(Struct, frozen=True):
    """How a game deals cards, for exact odds."""

    opening: int
    by_turn: tuple[int, ...]  # cards seen in all by turn 1, 2, ...
    turn_name: str = "Turn"
    note: str = ""  # what these figures assume
    rule: str = ""
    set_aside: dict[str, int] = {}  # copies by code that are never dealt, as they start in play
    by_turn_if_second: tuple[int, ...] = ()  # if that differs. Going second is as likely as first
    hand_name: str = "opening hand"
