"""The shape of `formats.toml`. `decks.constraints` has one check for each kind of constraint."""

from typing import Literal

from games.cards import CardFacts
from games.spec import Data


class Where(Data, frozen=True):
    """Picks cards. A card must be among the values of each field that is given."""

    type: tuple[str, ...] = ()
    rarity: tuple[str, ...] = ()
    faction: tuple[str, ...] = ()
    subtype: tuple[str, ...] = ()
    set: tuple[str, ...] = ()
    name: tuple[str, ...] = ()
    unless: "Where | None" = None

    def matches(self, card: CardFacts) -> bool:
        return (
            (not self.type or card.type in self.type)
            and (not self.rarity or card.rarity in self.rarity)
            and (not self.faction or card.faction in self.faction)
            and (not self.subtype or any(kind in self.subtype for kind in card.subtypes))
            and (not self.set or card.set in self.set)
            and (not self.name or card.name in self.name)
            and not (self.unless and self.unless.matches(card))
        )


class BaseConstraint(Data, frozen=True, kw_only=True, tag_field="kind"):
    rule: str
    code: str = ""  # the problem's code; by default the kind
    ours: bool = False  # the maker's rulebook doesn't give this limit
    where: Where = Where()


class Count(BaseConstraint, frozen=True, kw_only=True, tag="count"):
    """How many matching cards a deck holds: its size, a cap on a rarity, a required type."""

    one: str = "card"
    many: str = "cards"
    counter: str = ""  # the label of its counter in the builder
    at_least: int = 0
    at_most: int | None = None
    at_most_by_leader: dict[str, int] = {}  # by a word of the leader's name


class Copies(BaseConstraint, frozen=True, kw_only=True, tag="copies"):
    """A limit on copies: a fixed number, or the card's own stat named by `at_most_stat`."""

    per: Literal["name", "name_and_rarity", "card"] = "name"
    at_most: int = 1
    at_most_stat: str = ""


class Factions(BaseConstraint, frozen=True, kw_only=True, tag="factions"):
    """Every card is of the leader's faction or, with `at_most`, of one of so many factions."""

    at_most: int = 1


class Banned(BaseConstraint, frozen=True, kw_only=True, tag="banned"):
    """No card is banned."""


class Excluded(BaseConstraint, frozen=True, kw_only=True, tag="excluded"):
    """No matching card is in the deck."""

    reason: str = "can't be in this deck"  # ends "<name> ..."


class Fixed(BaseConstraint, frozen=True, kw_only=True, tag="fixed"):
    """The matching cards are exactly these, by code."""

    cards: dict[str, int]


Constraint = Count | Copies | Factions | Banned | Excluded | Fixed


class Format(Data, frozen=True):
    name: str
    summary: str = ""
    rule: str = ""
    unlisted_rule: str = ""  # the rule that says how unlisted cards are treated
    constraints: tuple[Constraint, ...] = ()
