from collections.abc import Iterable

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.cards import CardFacts
from rules import faces
from rules.library import GameContent

register = template.Library()
register.simple_tag(faces.face, name="card_face")
register.simple_tag(faces.inline_text, name="card_markup")

SECTIONS = {
    "rules": "Rules",
    "cards": "Cards",
    "glossary": "Glossary",
    "reference": "Quick reference",
    "turn": "A turn",
}


@register.simple_tag
def game_nav(game: GameContent, path: str) -> SafeString:
    current = path.removeprefix(game.url).partition("/")[0]
    context = {"game": game, "sections": SECTIONS.items(), "current": current}
    return game.memo(("nav", current), lambda: render_to_string("rules/game_nav.html", context))


@register.simple_tag
def card_items(game: GameContent, cards: Iterable[CardFacts]) -> SafeString:
    """The items of a `card-grid`. A template's loop would take five times as long."""
    return mark_safe("".join([f"<li>{faces.face(game, card)}</li>" for card in cards]))


@register.simple_tag
def rule_link(game: GameContent, rule_id: str) -> SafeString:
    """A short link such as "Rule 9.5"."""
    rule = game.rule(rule_id)
    if rule is None:
        return SafeString()
    return format_html(
        '<a class="rule-link" href="{}" title="{}">Rule&nbsp;{}</a>',
        game.rule_url(rule.slug),
        rule.title,
        rule.number,
    )
