"""Lays out a game's turn as a loop of phases."""

import textwrap
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from rules.library import GameContent

# In the units of a drawing that is 360 wide.
LINE_LETTERS, LINE_HEIGHT, NAME_HEIGHT, GAP, MARGIN = 42, 16, 34, 16, 2


@dataclass(frozen=True)
class Box:
    number: int
    name: str
    lines: list[str]
    url: str
    top: int
    height: int

    @property
    def middle(self) -> int:
        return self.top + self.height // 2


def phase_diagram(game: GameContent, current: int = 0) -> SafeString:
    """Each phase leads to its rule or, if one is `current`, to its page of the walk-through."""
    boxes, top = [], MARGIN
    for number, phase in enumerate(game.spec.phases, 1):
        lines = textwrap.wrap(phase.summary, LINE_LETTERS)
        height = NAME_HEIGHT + LINE_HEIGHT * max(len(lines), 1)
        url = reverse("rules:turn", args=[game.slug], query={"phase": number})
        if phase.rule and not current:
            url = game.rule_url(phase.rule)
        boxes.append(Box(number, phase.name, lines, url, top, height))
        top += height + GAP
    if not boxes:
        return SafeString()
    context = {"boxes": boxes, "last": boxes[-1], "height": top - GAP + MARGIN, "current": current}
    return render_to_string("rules/parts/phases.svg", context)
