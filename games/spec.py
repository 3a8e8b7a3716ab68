"""The shape of `game.toml`: what a game is, and how its cards are described."""

from typing import Annotated

from msgspec import Meta, Struct


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """A record in a data file. A misspelt key is an error."""


class Phase(Data, frozen=True):
    name: str
    summary: str = ""
    rule: str = ""


class FactionSpec(Data, frozen=True):
    slug: str
    name: str
    colour: str = "slate"  # a name from the stylesheet's palette
    neutral: bool = False  # fits any deck, and counts as no faction


class CardType(Data, frozen=True):
    slug: str
    name: str
    plural: str
    icon: str = ""
    leader: bool = False  # picked first in the builder, and never shuffled into the deck


class Rarity(Data, frozen=True):
    slug: str
    name: str


class Stat(Data, frozen=True):
    """A number printed on cards. Its key also works in card searches: `forest>=2`."""

    key: str
    name: str
    icon: str = ""  # a name from the site's icon set; without one, `name` is shown
    is_cost: bool = False  # drawn beside the cost
    on_face: bool = True
    charted: bool = False  # a deck's statistics total it by cost


class Symbol(Data, frozen=True):
    """What `{X}` means in card text."""

    name: str
    icon: str = ""
    rule: str = ""


class GameSpec(Data, frozen=True):
    name: str
    tagline: str = ""
    about: str = ""
    players: str = ""
    how_to_win: str = ""
    win_rule: str = ""
    start_with: tuple[str, ...] = ()
    credits: str = ""
    order: int = 100
    colour: str = "slate"
    icon: str = "cards"
    cards_note: str = ""  # where the bundled cards come from
    cost_name: str = "Cost"
    # For odds, in a game whose plugin has no `draw_rules`.
    opening_hand: Annotated[int, Meta(ge=0, le=50)] = 5
    draw_per_turn: Annotated[int, Meta(ge=0, le=50)] = 1
    phases: tuple[Phase, ...] = ()
    synonyms: dict[str, str] = {}
    factions: tuple[FactionSpec, ...] = ()
    types: tuple[CardType, ...] = ()
    rarities: tuple[Rarity, ...] = ()
    stats: tuple[Stat, ...] = ()
    symbols: dict[str, Symbol] = {}
