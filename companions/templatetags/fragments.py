"""Kept for templates written against release 0.1.0. Ours use `include`."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()

MOST_FRAGMENTS = 2000  # unused: nothing is remembered


@register.simple_tag
def fragment(template_name: str, **context: Any) -> SafeString:
    """The same as `include ... only`."""
    return render_to_string(template_name, context)
