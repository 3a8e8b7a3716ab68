"""Tags that every template has without loading them."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache

import segno
from django import template
from django.template.base import Node, Parser, TextNode, Token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from cardsite.static_files import static_url

Draw = Callable[[str], SafeString]
register = template.Library()

SECTIONS = (
    ("/", "Games", "book"),
    ("/decks/", "Decks", "cards"),
    ("/play/", "Play", "play"),
    ("/tables/", "Tables", "clock"),
    ("/campaigns/", "Campaigns", "flag"),
)


def pure_tag(draw: Draw) -> Draw:
    """A tag of one argument. Given a literal, it runs once, when the template is compiled."""
    register.simple_tag(draw)
    compile_as_usual = register.tags[draw.__name__]

    def compile_tag(parser: Parser, token: Token) -> Node:
        literal = re.fullmatch(r"""\w+ (["'])([\w./-]+)\1""", token.contents)
        return TextNode(draw(literal[2])) if literal else compile_as_usual(parser, token)

    register.tag(draw.__name__, compile_tag)
    return draw


@pure_tag
def asset(name: str) -> SafeString:
    return escape(static_url(name))


@pure_tag
@cache
def constant(template_name: str) -> SafeString:
    """Includes a template that has no variables, rendering it only once."""
    return render_to_string(template_name)


@register.simple_tag
def site_nav(path: str) -> SafeString:
    return _site_nav(next((url for url, _, _ in SECTIONS[1:] if path.startswith(url)), "/"))


@cache
def _site_nav(current: str) -> SafeString:
    return render_to_string("components/site_nav.html", {"sections": SECTIONS, "current": current})


@pure_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative icon from icons.svg. Its meaning must also stand in text."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static_url("cardsite/icons.svg"),
        name,
    )


@register.simple_tag
def qr_code(address: str) -> SafeString:
    drawing = segno.make(address, micro=False).svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", title="QR code for this link"
    )
    return mark_safe(drawing.replace("<svg ", '<svg role="img" ', 1))


@register.filter
def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, depth=1)} ago"
