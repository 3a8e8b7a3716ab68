"""The shape of `game.toml`: what a game is, and how its cards are described."""

from typing import Annotated

from msgspec import Meta, Struct

COLOURS = ("slate", "red", "orange", "amber", "green", "teal", "blue", "purple", "pink", "brown")

Slug = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]*\Z", max_length=50)]
Name = Annotated[str, Meta(pattern=r"\S", max_length=100)]
# The host is fixed, because the content policy names it.
ArtAddress = Annotated[
    str,
    Meta(
        pattern=r"^(https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?/[!-~]*\{(code|name)\}[!-~]*)?\Z",
        max_length=300,
    ),
]


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """A record in a data file. A misspelt key is an error."""


class Phase(Data, frozen=True):
    name: Name
    summary: str = ""
    rule: str = ""


class FactionSpec(Data, frozen=True):
    slug: Slug
    name: Name
    colour: str = "slate"  # one of COLOURS
    neutral: bool = False  # fits any deck, and counts as no faction


class CardType(Data, frozen=True):
    slug: Slug
    name: Name
    plural: Name
    icon: str = ""
    leader: bool = False  # picked first in the builder, and never shuffled into the deck


class Rarity(Data, frozen=True):
    slug: Slug
    name: Name


class Stat(Data, frozen=True):
    """A number printed on cards. Its key also works in card searches: `forest>=2`."""

    key: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]*\Z", max_length=50)]
    name: Name
    icon: str = ""  # a name from the site's icon set; without one, `name` is shown
    is_cost: bool = False  # drawn beside the cost
    on_face: bool = True
    charted: bool = False  # a deck's statistics total it by cost


class Symbol(Data, frozen=True):
    """What `{X}` means in card text."""

    name: Name
    icon: str = ""
    rule: str = ""


class CardSet(Data, frozen=True):
    name: Name
    note: str = ""  # where its cards come from, if not where `cards_note` says


class GameSpec(Data, frozen=True):
    name: Name
    slug: str = ""  # a pack's address; by default from its name. A bundled game's is its folder.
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
    cost_name: Name = "Cost"
    round_name: Name = "Round"
    co_op_modes: tuple[Slug, ...] = ()  # its engine's modes in which all seats lose together
    # For odds, in a game whose plugin has no `draw_rules`.
    opening_hand: Annotated[int, Meta(ge=0, le=50)] = 5
    draw_per_turn: Annotated[int, Meta(ge=0, le=50)] = 1
    phases: Annotated[tuple[Phase, ...], Meta(max_length=50)] = ()
    synonyms: dict[Name, Name] = {}
    factions: Annotated[tuple[FactionSpec, ...], Meta(max_length=50)] = ()
    types: Annotated[tuple[CardType, ...], Meta(max_length=50)] = ()
    rarities: Annotated[tuple[Rarity, ...], Meta(max_length=50)] = ()
    stats: Annotated[tuple[Stat, ...], Meta(max_length=50)] = ()
    symbols: dict[Annotated[str, Meta(pattern=r"^[A-Z0-9]{1,3}\Z")], Symbol] = {}
    sets: Annotated[dict[Name, CardSet], Meta(max_length=200)] = {}  # by a card's `set`
    art_url: ArtAddress = ""  # a card's picture, with {code}, {name} or {set} filled in
    cards_unverified: bool = False  # nobody has checked them against the printed cards
    # By a rule's id, or its start: the words by which a question names that rule's mode.
    mode_words: dict[str, str] = {}

    @property
    def cards_notes(self) -> str:
        """Where all the bundled cards come from."""
        notes = (self.cards_note, *(each.note for each in self.sets.values()))
        return " ".join(dict.fromkeys(filter(None, notes)))

    def note_on(self, set_code: str) -> str:
        """Where the bundled cards of one set come from."""
        card_set = self.sets.get(set_code)
        return (card_set and card_set.note) or self.cards_note
