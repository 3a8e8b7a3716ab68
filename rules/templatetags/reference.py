from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.cards import CardFacts
from rules import faces, prose
from rules.catalogue import first_cards
from rules.library import GameContent
from rules.reference.diagram import phase_diagram

register = template.Library()
register.simple_tag(prose.rule_html)
register.simple_tag(prose.quick_reference_html)
register.simple_tag(phase_diagram)
register.filter(prose.markdown)


@register.simple_tag
def game_tile(game: GameContent) -> SafeString:
    return render_to_string("rules/parts/game_tile.html", {"game": game})


@register.simple_tag
def sample_card(game: GameContent) -> SafeString:
    card = game.memo("sample card", lambda: _showpiece(game))
    return faces.face(game, card, art=False) if card else SafeString()


def _showpiece(game: GameContent) -> CardFacts | None:
    """A card that shows the game off: one with a cost, numbers and a few lines of text."""

    def plainness(card: CardFacts) -> tuple[bool, bool, int]:
        return bool(card.ban) or not card.cost, not card.stats, abs(len(card.text) - 90)

    return min(first_cards(game.slug), key=plainness, default=None)
