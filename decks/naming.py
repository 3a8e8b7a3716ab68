"""The names that the site gives a deck until its owner gives it another."""

from collections.abc import Iterable

from cardsite import limits
from games.cards import CardFacts
from rules.library import GameContent

COPY = " (copy)"


def default_name(game: GameContent, leader: CardFacts | None) -> str:
    return leader.name[: limits.NAME_LENGTH] if leader else f"New {game.name} deck"


def name_after(game: GameContent, name: str, old: Iterable[str], new: Iterable[str]) -> str:
    """A deck's name once its codes have gone from `old` to `new`: it follows its leader."""
    before, after = _leaders(game, old), _leaders(game, new)
    if len(after) != 1 or after.keys() == before.keys():
        return name
    [leader], stem = after.values(), name.removesuffix(COPY)
    named = {card.name for card in game.catalogue.named(stem) if game.is_leader(card)}
    # With no leader before, the old one may have been removed by an earlier tap.
    follows = named & before.keys() if before else named
    if stem != default_name(game, None) and (not follows or leader.name in named):
        return name
    return (leader.name + name.removeprefix(stem))[: limits.NAME_LENGTH]


def _leaders(game: GameContent, codes: Iterable[str]) -> dict[str, CardFacts]:
    cards = map(game.catalogue.find, codes)
    return {card.name: card for card in cards if card and game.is_leader(card)}
