"""Every device redraws after every tap, and most of the board is as it was."""

from typing import Any

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()

MOST_FRAGMENTS = 2000
_rendered: dict[tuple[str, bytes], SafeString] = {}


@register.simple_tag
def fragment(template_name: str, **context: Any) -> SafeString:
    """Like `include ... only`, but remembered. The whole context is the key, so none goes stale."""
    key = template_name, msgspec.msgpack.encode(context)
    html = _rendered.get(key)
    if html is None:
        if len(_rendered) >= MOST_FRAGMENTS:
            _rendered.clear()
        html = _rendered[key] = render_to_string(template_name, context)
    return html
