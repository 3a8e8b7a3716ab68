"""Makes any card playable, and says what of it won't run. See docs/games/altered-cards.md."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from games.altered.codes import card_key
from games.altered.definitions import Definition, definitions
from games.altered.reading.text import read
from games.cards import CardFacts

__all__ = ["definition"]


def definition(card: CardFacts, related: Sequence[CardFacts] = ()) -> Definition:
    """How the engine plays `card`. `related` holds the listed versions of an unlisted card."""
    if card.origin == "unlisted":
        return _stand_in(card, related)
    ours = _starters().get(card_key(card.code))
    if ours and card.origin == "bundled":
        return Definition(card, ours.abilities)
    reading = read(card.text, card.footer, is_spell=card.type == "spell")
    if ours and reading.unread:
        return Definition(card, ours.abilities)
    caveats = tuple(f"This ability won't run: “{ability}”" for ability in reading.unread)
    return Definition(card, reading.abilities, caveats)


@cache
def _starters() -> dict[str, Definition]:
    """By a key that all printings of a card share."""
    return {card_key(code): each for code, each in definitions().items()}


def _stand_in(card: CardFacts, related: Sequence[CardFacts]) -> Definition:
    family = [
        each
        for each in related
        if card.rarity == "unique" and each.family == card.family and each.origin != "unlisted"
    ]
    versions = [each for each in family if each.rarity in ("rare", "common")]
    if not versions:
        return Definition(card, caveats=("Nothing is known of this card's numbers or abilities.",))
    model = min(versions, key=lambda each: (each.faction != card.faction, each.rarity != "rare"))
    played = definition(model)
    facts = replace(
        model, code=card.code, rarity=card.rarity, faction=card.faction, origin=card.origin
    )
    notice = f"This Unique isn't listed, so it plays as the {model.rarity.title()} {model.name}."
    return Definition(facts, played.abilities, (notice, *played.caveats))
