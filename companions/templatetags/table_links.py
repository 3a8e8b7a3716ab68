from functools import lru_cache

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def rule_url(context: template.Context, rule: str) -> str:
    """The page of one of the table's rules. A game from a pack names none, so gets its rulebook."""
    return _rule_url(context["game"].slug, rule)


@lru_cache(maxsize=1000)  # a redraw has dozens; `fragment` gives the gain
def _rule_url(slug: str, rule: str) -> str:
    return (
        reverse("rules:rule", args=[slug, rule]) if rule else reverse("rules:rulebook", args=[slug])
    )
