"""Searches that show the syntax off, made from a game's own words."""

from dataclasses import dataclass

from rules.cards.conditions import STATES
from rules.library import GameContent


@dataclass(frozen=True)
class Examples:
    about: str
    queries: list[str]
    keys: str = ""


def of_conditions(game: GameContent) -> list[Examples]:
    spec = game.spec
    sample = [card for card in game.catalogue.cards if card.cost and card.faction][:1]
    rows = [
        Examples("Text", ['o:"draw a card"'], "o, text"),
        Examples("Exact name", [f'name="{card.name}"' for card in sample], "n, name"),
        Examples("Faction", [f"f:{card.faction}" for card in sample], "f, faction"),
        Examples("Type or subtype", [f"t:{kind.slug}" for kind in spec.types[:3]], "t, type"),
        Examples("Rarity", [f"r:{each.slug}" for each in spec.rarities[:3]], "r, rarity"),
        Examples("Set", [f"set:{card.set.lower()}" for card in sample if card.set], "s, set"),
        Examples(spec.cost_name, ["cost<=3"], "c, cost"),
        *(Examples(stat.name, [f"{stat.key}>=2"]) for stat in spec.stats),
        Examples("Code", [f"code:{card.code}" for card in sample]),
        Examples("State", [f"is:{state}" for state in STATES]),
    ]
    return [row for row in rows if row.queries]


def of_joins(game: GameContent) -> list[Examples]:
    return [
        Examples("All of them", ["cost=2 o:draw"]),
        Examples("Either", ["o:draw (cost=1 or cost=2)"]),
        Examples("Not", ["cost=2 not o:draw", "cost=2 -o:draw"]),
        *(Examples("Two of a card's numbers", [f"{s.key}>cost"]) for s in game.spec.stats[:1]),
    ]
