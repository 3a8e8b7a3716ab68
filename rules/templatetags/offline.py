from django import template

from rules.offline.book import edition

register = template.Library()
register.filter(edition)
