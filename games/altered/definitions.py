"""The bundled cards: the six starter decks and the tokens, from our definitions in `cards/`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from games.altered.vocabulary import TERRAINS, Abilities, every_effect
from games.altered.wording import card_text
from games.cards import CardFacts
from games.data import read_cards

USUAL_LIMIT = 2


class Definition(Struct, frozen=True, omit_defaults=True):
    """A card as the engine plays it."""

    facts: CardFacts
    abilities: Abilities = Abilities()
    caveats: tuple[str, ...] = ()


class Entry(Abilities, frozen=True, kw_only=True):
    """A card in a data file."""

    name: str
    code: str = ""
    type: str = "character"
    faction: str = "neutral"
    subtypes: tuple[str, ...] = ()
    costs: tuple[int, int] | None = None  # from hand, from Reserve
    statistics: tuple[int, int, int] | None = None

    def definition(self) -> Definition:
        abilities = Abilities(self.passives, self.spell, self.reactions, self.actions)
        text, footer = card_text(abilities)
        stats = {"reserve": self.costs[1]} if self.costs else {}
        stats.update(zip(TERRAINS, self.statistics or (), strict=False))
        if self.type == "hero":
            stats.update(reserve_limit=USUAL_LIMIT, landmark_limit=USUAL_LIMIT)
        parts = self.code.split("_")
        facts = CardFacts(
            code=self.code,
            name=self.name,
            type=self.type,
            faction=self.faction,
            rarity="rare" if parts[-1] in ("R1", "R2") else "common",
            cost=self.costs[0] if self.costs else None,
            stats=stats,
            subtypes=self.subtypes,
            text=text,
            footer=footer,
            set="".join(parts[1:2]),
            family="_".join(parts[3:5]),
        )
        return Definition(facts, abilities)


@cache
def definitions() -> dict[str, Definition]:
    """By code. It has every token that a card of any set can create."""
    return {entry.code: entry.definition() for entry in read_cards(Path(__file__).parent, Entry)}


@cache
def tokens() -> dict[str, Definition]:
    """By name."""
    return {each.facts.name: each for each in definitions().values() if each.facts.type == "token"}


def tokens_made_by(abilities: Abilities) -> list[str]:
    return [effect.what for effect in every_effect(abilities) if effect.do == "create"]


@cache
def bundled_cards() -> Sequence[CardFacts]:
    """The starter decks' cards, and the tokens that they create."""
    known = definitions().values()
    made = {name for each in known for name in tokens_made_by(each.abilities)}
    return tuple(
        each.facts for each in known if each.facts.type != "token" or each.facts.name in made
    )
