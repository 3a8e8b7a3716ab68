from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from events import access
from events.lists import Decklist
from rules.languages import with_names
from rules.library import GameContent

register = template.Library()
register.filter(access.hosts_events)


@register.filter
def nth(place: int) -> str:
    return ordinal(place) or ""


@register.filter
def leader_in(name: str, game: GameContent) -> str:
    """A list stores English names. This gives the reader's."""
    return with_names(game, name, game.catalogue.named(name))


@register.simple_tag
def about_list(game: GameContent, decklist: Decklist, sentence: str) -> str:
    """With the list's cards under the reader's names for them."""
    cards = (card for each in decklist.cards for card in game.catalogue.named(each.name))
    return with_names(game, sentence, cards)
