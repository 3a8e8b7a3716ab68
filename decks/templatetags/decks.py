from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import resolve, reverse
from django.utils.safestring import SafeString

from decks.lists.entries import LineError
from decks.lists.reading import explain_unread
from rules.library import GameContent

register = template.Library()

TABS = (  # the route, the label, and whether only the owner has it
    ("decks:deck", "Deck", False),
    ("decks:build", "Build", True),
    ("decks:statistics", "Statistics", False),
    ("decks:share", "Share", False),
)


@register.simple_tag
@lru_cache(maxsize=3000)  # of about 2 KB each
def include_cached(template_name: str, **values: Hashable) -> SafeString:
    """Like `{% include … only %}`. The partial sees nothing but its key, so it is never stale.

    Without it a tap in the builder takes nearly twice the CPU, and a deck's page more.
    """
    return render_to_string(template_name, values)


@register.simple_tag
@lru_cache(maxsize=500)
def deck_tabs(url: str, path: str, mine: bool) -> SafeString:
    """For the deck at `url`, as seen from the page at `path`."""
    deck = resolve(url).kwargs
    links = {reverse(to, kwargs=deck): label for to, label, private in TABS if mine or not private}
    tabs = [(label, address, address == path) for address, label in links.items()]
    return render_to_string("decks/parts/deck_tabs.html", {"tabs": tabs})


@register.simple_tag
def unread_lines(game: GameContent, unread: str) -> list[LineError]:
    """Why each kept line matches no card today. An import may have mended it since."""
    return explain_unread(game, unread)


@register.filter
def percent(chance: float) -> str:
    """Only a certainty rounds to 0% or 100%."""
    rounded = round(chance * 100)
    if rounded == 0 < chance:
        return "<1%"
    return ">99%" if rounded == 100 > chance * 100 else f"{rounded}%"
