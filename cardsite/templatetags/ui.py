"""Tags that every template has without loading them."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache

import segno
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import dateformat, timezone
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
    ("/events/", "Tournaments", "crown"),  # the phone's bar has room for five
)


@register.simple_tag
def asset(name: str) -> SafeString:
    return escape(static_url(name))


@register.simple_tag
def site_nav(path: str) -> SafeString:
    return _site_nav(next((url for url, _, _ in SECTIONS[1:] if path.startswith(url)), "/"))


@cache  # it would be a fifteenth of a deck's page
def _site_nav(current: str) -> SafeString:
    return render_to_string("components/site_nav.html", {"sections": SECTIONS, "current": current})


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative icon from icons.svg. Its meaning must also stand in text."""
    return mark_safe(render_to_string("components/icon.html", {"name": name}).strip())


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.simple_tag
def moment(value: datetime, precision: str = "day") -> SafeString:
    """A date, or with "minute" a time too. A script moves it to the reader's time zone."""
    pattern = "j M Y, H:i T" if precision == "minute" else "j M Y"
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>',
        value.isoformat(timespec="seconds"),
        precision,
        dateformat.format(timezone.localtime(value), pattern),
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


# Released names, kept for other programs.


def pure_tag(draw: Draw) -> Draw:
    register.simple_tag(draw)
    return draw


@register.simple_tag
def constant(template_name: str) -> SafeString:
    return render_to_string(template_name)
