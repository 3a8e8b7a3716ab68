from collections.abc import Iterable

from django import template
from django.urls import reverse

from decks.models import Deck
from play.caveats import CaveatGroup, grouped
from play.decklists import Caveat
from rules.library import GameContent

register = template.Library()


@register.filter
def points(gap: float) -> str:
    """A difference of two rates, such as "+4.5" or "−12.0"."""
    return f"{100 * gap:+.1f}".replace("-", "−") if round(1000 * gap) else "0"


@register.filter
def whole_points(gap: float) -> str:
    return f"{100 * gap:+.0f}".replace("-", "−") if round(100 * gap) else "0"


@register.simple_tag
def caveats_of_deck(game: GameContent, deck: Deck, caveats: Iterable[Caveat]) -> list[CaveatGroup]:
    """A card's link shows it as the deck's owner has it."""
    held = {game.plugin.card_key(code): code for code in deck.quantities}

    def url(caveat: Caveat) -> str:
        code = held.get(game.plugin.card_key(caveat.code), caveat.code)
        return reverse("decks:card", args=[deck.pk, code])

    return grouped(game, caveats, url)
