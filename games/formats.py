"""The shape of `formats.toml`. `decks.constraints` has one check for each kind of constraint."""

from typing import Annotated, Any, Literal

from msgspec import Meta, ValidationError, convert
from msgspec.structs import replace

from games.cards import CardFacts
from games.data import DataError, decode_toml
from games.spec import Data, Name, Slug

Amount = Annotated[int, Meta(ge=0, le=999)]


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
    rule: Name
    code: str = ""  # the problem's code; by default the kind
    ours: bool = False  # the maker's rulebook doesn't give this limit
    where: Where = Where()

    @property
    def problem_code(self) -> str:
        return self.code or str(self.__struct_config__.tag)


class Count(BaseConstraint, frozen=True, kw_only=True, tag="count"):
    """How many matching cards a deck holds: its size, a cap on a rarity, a required type."""

    one: Name = "card"
    many: Name = "cards"
    counter: str = ""  # the label of its counter in the builder
    at_least: Amount = 0
    at_most: Amount | None = None
    at_most_by_leader: dict[str, Amount] = {}  # by a word of the leader's name

    def __post_init__(self) -> None:
        if self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("`at_least` is more than `at_most`")


class Copies(BaseConstraint, frozen=True, kw_only=True, tag="copies"):
    """A limit on copies: a fixed number, or the card's own stat named by `at_most_stat`."""

    per: Literal["name", "name_and_rarity", "card"] = "name"
    at_most: Amount = 1
    at_most_stat: str = ""


class Factions(BaseConstraint, frozen=True, kw_only=True, tag="factions"):
    """Every card is of the leader's faction or, with `at_most`, of one of so many factions."""

    at_most: Annotated[int, Meta(ge=1, le=50)] = 1


class Banned(BaseConstraint, frozen=True, kw_only=True, tag="banned"):
    """No card is banned."""


class Excluded(BaseConstraint, frozen=True, kw_only=True, tag="excluded"):
    """No matching card is in the deck."""

    reason: str = "can't be in this deck"  # ends "<name> ..."


class Fixed(BaseConstraint, frozen=True, kw_only=True, tag="fixed"):
    """The matching cards are exactly these, by code."""

    cards: dict[str, Amount]


class Sets(BaseConstraint, frozen=True, kw_only=True, tag="sets"):
    """Every card has a printing in one of these sets."""

    allowed: Annotated[tuple[Name, ...], Meta(max_length=200)]
    code_prefix: str = ""  # it spares cards whose codes start otherwise, as an owner's own do


class Pool(BaseConstraint, frozen=True, kw_only=True, tag="pool"):
    """Every matching card is on the season's list of this name, if one is loaded."""

    pool: Slug


Constraint = Count | Copies | Factions | Banned | Excluded | Fixed | Sets | Pool


class Format(Data, frozen=True):
    name: Name
    summary: str = ""
    rule: str = ""
    unlisted_rule: str = ""  # the rule that says how unlisted cards are treated
    extends: str = ""  # an earlier format, whose constraints hold unless one here has their code
    constraints: Annotated[tuple[Constraint, ...], Meta(max_length=100)] = ()
    also_called: Annotated[str, Meta(max_length=100)] = ""  # shown beside the name
    community_names: tuple[Name, ...] = ()  # what the files of other sites call it

    @property
    def label(self) -> str:
        return f"{self.name} ({self.also_called})" if self.also_called else self.name


def parse_formats(text: str, name: str) -> dict[str, Format]:
    formats: dict[str, Format] = {}
    for slug, table in decode_toml(text, dict[str, Any], name).items():
        try:  # one by one, since msgspec's errors don't name a table's key
            convert(slug, Slug)
            each = convert(table, Format)
        except ValidationError as error:
            raise DataError(f"{name}, [{slug[:60]}]: {error}") from error
        if each.extends:
            if each.extends not in formats:
                raise DataError(f"{name}: {slug} extends {each.extends}, which isn't above it")
            own = {constraint.problem_code: constraint for constraint in each.constraints}
            inherited = [own.get(c.problem_code, c) for c in formats[each.extends].constraints]
            added = [constraint for constraint in each.constraints if constraint not in inherited]
            each = replace(each, constraints=(*inherited, *added))
        formats[slug] = each
    return formats
