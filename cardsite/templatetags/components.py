"""The tags that wrap content in a partial from `templates/components/`. Every template has them."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()

_NOTICE_ICONS = {"bad": "alert", "warn": "alert", "good": "check"}


@register.simple_block_tag
def notice(
    content: SafeString, tone: str = "", icon: str = "", role: str = "", classes: str = ""
) -> SafeString:
    """`tone` is `good`, `warn`, `bad` or a colour, and picks the icon unless one is given."""
    icon = icon or _NOTICE_ICONS.get(tone, "info")
    context = {"content": content, "tone": tone, "icon": icon, "role": role, "classes": classes}
    return render_to_string("components/notice.html", context)


@register.simple_block_tag
def tile(
    content: SafeString, title: str, url: str, tone: str = "", icon: str = "", classes: str = ""
) -> SafeString:
    """A list item that is one link. With the class `beside`, its icon stands at the left."""
    context = {"title": title, "url": url, "tone": tone, "icon": icon, "classes": classes}
    return render_to_string("components/tile.html", {**context, "content": content})


@register.simple_block_tag
def empty_state(content: SafeString, icon: str = "", title: str = "") -> SafeString:
    """Stands where a list has nothing in it, and says what to do next."""
    context = {"content": content, "icon": icon, "title": title}
    return render_to_string("components/empty_state.html", context)


@register.inclusion_tag("components/tab.html", takes_context=True)
def tab(
    context: template.Context, label: str, url: str, current: bool | None = None
) -> dict[str, object]:
    """A link in a `<nav class="tabs">`. By default it is current on the page that it leads to."""
    is_current = context["request"].path == url if current is None else current
    return {"label": label, "url": url, "current": is_current}
