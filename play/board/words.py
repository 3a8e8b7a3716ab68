"""What stands beside the table: the phase track, the log, the options and the rule."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from cardsite.text import listed
from games.engine.base import SET_UP, Result
from games.engine.run import Offer
from play.board.pieces import seat_badge
from play.sight import Line
from rules.library import GameContent
from rules.prose import rule_html
from rules.templatetags.cards import rule_link

LONG_LABEL = 60  # characters: more would be a column of words in half of a phone
_DEFEAT = ("skull", "bad")


def short_rule(game: GameContent, rule_id: str) -> SafeString:
    return game.memo(("rule link", rule_id), lambda: rule_link(game, rule_id))


def rule_panel(game: GameContent, rule_id: str) -> SafeString:
    rule = game.rule(rule_id)
    if rule is None:
        return SafeString()
    panel = (
        '<section class="panel rule-now"><h2><a href="{}">Rule {}: {}</a></h2>'
        '<div tabindex="0" role="group" aria-label="The rule">{}</div></section>'
    )
    url = game.rule_url(rule.slug)
    return game.memo(
        ("rule panel", rule_id),
        lambda: format_html(panel, url, rule.number, rule.title, rule_html(game, rule)),
    )


def phase_track(
    game: GameContent, own_phases: Sequence[str], phase: str, round: int, first_phase: str = ""
) -> SafeString:
    usual = (each.name for each in game.spec.phases)
    names = dict.fromkeys(filter(None, [first_phase, *usual, *own_phases]))
    items = [f'<li class="round">{escape(game.spec.round_name)} {round}</li>'] if round else []
    for name in (
        names if phase in names else [phase, *names] if phase == SET_UP else [*names, phase]
    ):
        current = ' aria-current="step"' if name == phase else ""
        items.append(f"<li{current}>{escape(name)}</li>")
    return mark_safe(f'<ol class="phases" aria-label="Phases">{"".join(items)}</ol>')


def log(game: GameContent, lines: Iterable[Line], url: str, since: int | None = None) -> SafeString:
    """Each line leads to its step. Those after `since` stand out."""
    items, heading = [], None
    for line in lines:
        if heading != (line.round, line.phase):
            heading = (line.round, line.phase)
            round = f"{escape(game.spec.round_name)} {line.round} · " if line.round else ""
            items.append(f'<li class="when">{round}{escape(line.phase)}</li>')
        fresh = ' class="fresh"' if since is not None and line.index > since else ""
        badge = "" if line.seat is None else seat_badge(line.seat)
        items.append(
            f'<li{fresh}>{badge}<span><a href="{url}step={line.index}" data-step>'
            f"{escape(line.text)}</a> {short_rule(game, line.rule)}</span></li>"
        )
    return mark_safe(f'<ol class="log">{"".join(items)}</ol>')


def option_buttons(offers: Sequence[Offer], taken: str) -> SafeString:
    buttons = []
    for number, offer in enumerate(offers, 1):
        key = f'<kbd aria-hidden="true">{number}</kbd>' if number < 10 else ""
        was = '<span class="badge">Chosen</span>' if offer.id == taken else ""
        wide = " wide" if len(offer.label) > LONG_LABEL else ""
        buttons.append(
            f'<button class="button{wide}" type="submit" name="option" '
            f'value="{escape(offer.id)}" data-for="{escape(offer.ref)}">'
            f"{key}<span>{escape(offer.label)}</span>{was}</button>"
        )
    return mark_safe("".join(buttons))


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
