"""Reads a deck code against the catalogue, which settles between a game's layouts."""

from cardsite.text import counted
from games.deck_code import Decoded, SeveralLayouts
from rules.library import GameContent


def decoded(game: GameContent, code: str) -> tuple[list[tuple[str, int]], str]:
    """The cards, and a sentence if the code could mean others. Raises `DeckCodeError`."""
    codec = game.plugin.codec
    if not isinstance(codec, SeveralLayouts):
        return codec.decode(code), ""
    taken, *others = codec.readings(code, lambda card: _is_listed(game, card))
    if not others:
        return taken.cards, ""
    return taken.cards, (
        f"the deck code can be read in two ways. Took {_summary(game, taken)}, and not "
        f"{_summary(game, others[0])}. Check the cards."
    )


def _is_listed(game: GameContent, code: str) -> bool:
    """A one-off counts as listed if its family is."""
    if game.catalogue.can_import:  # the few bundled cards prove nothing of the others
        return False
    card = game.catalogue.find(code)
    if card and card.rarity == game.plugin.serial_rarity:
        return bool(game.catalogue.family(card.family))
    return card is not None and card.origin != "unlisted"


def _summary(game: GameContent, reading: Decoded) -> str:
    total = counted(sum(quantity for _, quantity in reading.cards), "card")
    last = game.catalogue.find(reading.cards[-1][0]) if reading.cards else None
    return f"{reading.layout} layout ({total}{f', ending in {last.name}' if last else ''})"
