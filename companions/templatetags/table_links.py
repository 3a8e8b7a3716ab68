from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def rule_url(context: template.Context, rule: str) -> str:
    """The page of one of the table's rules. A game from a pack names none, so gets its rulebook."""
    slug = context["game"].slug
    return (
        reverse("rules:rule", args=[slug, rule]) if rule else reverse("rules:rulebook", args=[slug])
    )
