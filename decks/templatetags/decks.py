from functools import partial

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from decks.lists.entries import LineError, ListError
from decks.lists.mentions import LONGEST
from decks.lists.reading import MOST_REPORTED, read_list
from rules.library import GameContent

register = template.Library()

TABS = (  # the path, the label, and whether only the owner has it
    ("", "Deck", False),
    ("build/", "Build", True),
    ("statistics/", "Statistics", False),
    ("share/", "Share", False),
    ("history/", "History", True),
    ("compare/", "Compare", False),
    ("lacking/", "Cards I lack", False),
)


@register.simple_tag
def deck_tabs(url: str, path: str, mine: bool) -> SafeString:
    base, current = escape(url), ' aria-current="page"'
    links = (
        f'<a href="{base}{tab}"{current * (path == url + tab)}>{label}</a>'
        for tab, label, private in TABS
        if mine or not private
    )
    return mark_safe(f'<nav class="tabs no-print" aria-label="This deck">{"".join(links)}</nav>')


@register.simple_tag
def unread_lines(game: GameContent, unread: str) -> list[LineError]:
    """Why each kept line matches no card today. An import may have mended it since."""
    lines = [line[:LONGEST] for line in unread.splitlines()[:MOST_REPORTED]]

    def explain(line: str) -> LineError:
        try:
            errors = read_list(game, line).errors
        except ListError as error:
            return LineError(0, line, str(error))
        return errors[0] if errors else LineError(0, line, "it may be readable now: add it again.")

    return [game.memo(("unread", line), partial(explain, line)) for line in lines]


@register.filter
def percent(chance: float) -> str:
    """Only a certainty rounds to 0% or 100%."""
    rounded = round(chance * 100)
    return (
        "<1%"
        if rounded == 0 < chance
        else ">99%"
        if rounded == 100 > chance * 100
        else f"{rounded}%"
    )
