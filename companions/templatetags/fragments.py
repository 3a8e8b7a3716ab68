"""Every phone redraws after every tap, and most of the board is the same for all of them."""

from typing import Any

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from cardsite import limits
from rules.library import GameContent
from rules.memo import Memo

register = template.Library()

MOST_FRAGMENTS = 2000
_drawn = Memo(4 * limits.MB, MOST_FRAGMENTS)


@register.simple_tag
def fragment(template_name: str, **context: Any) -> SafeString:
    """Like `include ... only`, but remembered. The whole context is the key, so none goes stale.

    With `rule_url`'s cache, it takes a redraw of four seats from 8.3 ms of CPU to 3.7.
    """
    key = template_name, msgspec.msgpack.encode(context, enc_hook=_as_plain_data)
    html: SafeString | None = _drawn.values.get(key)
    if html is None:
        html = render_to_string(template_name, context)
        _drawn.add(key, html)
    return html


def _as_plain_data(value: object) -> tuple[str, str]:
    if isinstance(value, GameContent):
        return value.slug, value.revision
    raise NotImplementedError(f"A fragment can't be keyed by a {type(value).__name__}.")
