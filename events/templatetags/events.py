from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from events import access

register = template.Library()
register.filter(access.hosts_events)


@register.filter
def nth(place: int) -> str:
    return ordinal(place) or ""
