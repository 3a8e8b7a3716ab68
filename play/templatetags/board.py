from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=600)  # up to 7 KB each
def include_cached(template_name: str, **values: Hashable) -> SafeString:
    """As the decks' tag. A board's parts are soon out of date, and would push theirs out."""
    return render_to_string(template_name, values)
