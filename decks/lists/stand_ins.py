"""Numbers for one-offs that a player gives without their serial."""

from collections.abc import Iterator
from itertools import count

from games.cards import CardFacts
from rules.library import GameContent
from rules.one_offs.models import OneOff
from rules.one_offs.ranges import has_ranges
from rules.serials import HIGHEST
from rules.services import switches


def stand_in_serials(game: GameContent, card: CardFacts) -> Iterator[int]:
    """From 1 up, unless the site would take those for the real cards that bear them."""
    knows_serials = (
        has_ranges(game, card.set)
        or switches.address(game, "cards")
        or OneOff.objects.filter(game=game.slug, family=card.family).exists()
    )
    return iter(range(HIGHEST, 0, -1)) if knows_serials else count(1)
