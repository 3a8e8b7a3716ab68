"""What stands beside the table: the phase track, the log, the rule and the result."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from cardsite.text import listed
from games.engine.base import SET_UP, Result
from games.engine.board import Board
from games.engine.run import Offer
from play.board.options import LONG_LABEL as LONG_LABEL
from play.board.options import options_of
from play.board.pieces import Badge, View, badge
from play.sight import Line
from rules.library import GameContent
from rules.prose import rule_html
from rules.templatetags.cards import rule_link

LOG_BLOCK = 5  # lines drawn together: a log that starts at a multiple redraws only its end
_DEFEAT = ("skull", "bad")


class _LogLine(View, frozen=True):
    heading: str
    badge: Badge | None
    text: str
    url: str
    rule: str
    is_fresh: bool


def short_rule(game: GameContent, rule_id: str) -> SafeString:
    return rule_link(game, rule_id)


def rule_panel(game: GameContent, rule_id: str) -> SafeString:
    def draw() -> SafeString:
        rule = game.rule(rule_id)
        context = {"rule": rule, "text": rule and rule_html(game, rule)}
        return render_to_string("play/board/rule.html", context)

    return game.memo(("rule panel", rule_id), draw)


def phase_track(
    game: GameContent,
    own_phases: Sequence[str],
    phase: str,
    round: int,
    first_phase: str = "",
    rule_id: str = "",
) -> SafeString:
    """`rule_id` stands in where the phase has no rule of its own, as in set-up."""
    usual = {each.name: each for each in game.spec.phases}
    rule_id = (usual[phase].rule if phase in usual else "") or rule_id

    def draw() -> SafeString:
        names = list(dict.fromkeys(filter(None, [first_phase, *usual, *own_phases])))
        if phase not in names:
            names.insert(0 if phase == SET_UP else len(names), phase)
        context = {
            "round": f"{game.spec.round_name} {round}" if round else "",
            "names": names,
            "phase": phase,
            "summary": usual[phase].summary if phase in usual else "",
            "rule": rule_link(game, rule_id),
        }
        return render_to_string("play/board/phases.html", context)

    return game.memo(("phases", tuple(own_phases), phase, round, first_phase, rule_id), draw)


def log(game: GameContent, lines: Iterable[Line], url: str, since: int | None = None) -> SafeString:
    """Each line leads to its step: `url` ends in "?" or "&". Those after `since` stand out."""
    views, when, url = [], None, url.replace("&amp;", "&")
    for line in lines:
        heading = ""
        if when != (line.round, line.phase):
            when = (line.round, line.phase)
            heading = f"{game.spec.round_name} {line.round} · " * bool(line.round) + line.phase
        views.append(
            _LogLine(
                heading,
                None if line.seat is None else badge(line.seat),
                line.text,
                f"{url}step={line.index}",
                rule_link(game, line.rule),
                since is not None and line.index > since,
            )
        )
    blocks = [tuple(views[at : at + LOG_BLOCK]) for at in range(0, len(views), LOG_BLOCK)]
    return render_to_string("play/board/log.html", {"blocks": blocks})


def option_buttons(offers: Sequence[Offer], taken: str) -> SafeString:
    """A released name, kept for other programs."""
    options = options_of(offers, Board([]), taken)
    return render_to_string("play/board/options.html#buttons", {"options": options})


class Ending(NamedTuple):
    headline: str
    icon: str = "crown"
    tone: str = ""


def headline(result: Result, names: Sequence[str], is_co_op: bool = False) -> str:
    return ending(result, names, is_co_op).headline


def ending(
    result: Result, names: Sequence[str], is_co_op: bool = False, reader: int | None = None
) -> Ending:
    """`reader` is the seat of the only person who plays, to whom another's win is a defeat."""
    if winners := [names[seat] for seat in result.winners]:
        won = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
        return Ending(won) if reader in (None, *result.winners) else Ending(won, *_DEFEAT)
    if (is_co_op or len(names) == 1) and not result.tied:
        return Ending(f"{names[0] if len(names) == 1 else 'The team'} loses", *_DEFEAT)
    return Ending("It is a tie", "scales", "slate")
