"""Everything that the board shows at one step, for one reader."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict

from cardsite.http import number
from play.board import words
from play.board.pieces import Pieces
from play.board.table import Table
from play.models import Match
from play.pages.coaching import coach
from play.sight import Asked, Line, Sight
from rules.library import GameContent

LOG_LINES, MOST_LOG_LINES = 16, 120
LOG_PAGE_STEPS = 200


class Look(NamedTuple):
    """How the reader is looking at a match. It travels in the address and in the forms."""

    step: int
    since: int | None  # what has changed since this step stands out
    seat: int | None
    runs_on: bool  # after a choice, to the next one

    @classmethod
    def read(cls, given: QueryDict, match: Match) -> "Look":
        step = number(given.get("step"), match.last_step, 0, match.last_step)
        since = number(given.get("since"), -1, -1, step)
        seat = number(given.get("seat"), -1, -1, len(match.players) - 1)
        runs_on = given.get("flow", "off" if match.guided else "on") == "on"
        return cls(step, None if since < 0 else since, None if seat < 0 else seat, runs_on)

    def url(self, match: Match) -> str:
        query = {
            "step": self.step if self.step < match.last_step else None,
            "since": self.since,
            "seat": self.seat,
            "flow": ("on" if self.runs_on else "off") if self.runs_on == match.guided else None,
        }
        given = urlencode({key: value for key, value in query.items() if value is not None})
        return match.get_absolute_url() + (given and f"?{given}")


def scene(game: GameContent, sight: Sight, look: Look) -> dict[str, Any]:
    play, match, step = sight.play, sight.match, look.step
    kit, names, is_latest = play.kit, match.names, step == match.last_step
    asked = sight.open_choice() if is_latest else sight.past_choice(step)
    waiting = sight.waiting_for() if is_latest else None
    since = max(step - 1 if look.since is None else min(look.since, step - 1), 0)
    lines = sight.lines(max(min(since + 1, step - LOG_LINES), step - MOST_LOG_LINES, 0), step)
    line, result = lines[-1], sight.result(step)
    now: Asked | Line = asked or line
    offered = {offer.ref for offer in asked.question.options} - {""} if asked else ()
    table = Table(
        kit.layout,
        Pieces(game, kit.faces, names, offered),
        board=asked.board if asked else sight.board(step),
        before=sight.board(since),
        near=sight.seat or 0,
        active=line.seat if waiting is None else waiting,
    )
    stopped = is_latest and play.stopped
    can_advance = is_latest and sight.is_owner and not (result or stopped) and waiting is None
    here = look._replace(step=match.last_step, since=None).url(match)
    context = {
        "game": game,
        "match": match,
        "url": match.get_absolute_url(),
        "look": look,
        "seat": "" if look.seat is None else str(look.seat),
        "once": f"{match.version}-{step}",  # an option that reads the same may now mean more
        "log_page": step // LOG_PAGE_STEPS + 1,
        "is_owner": sight.is_owner,
        "line": line,
        "line_rule": words.short_rule(game, line.rule),
        "earlier": [each.text for each in lines[:-1] if each.index > since],
        "phases": words.phase_track(game, kit.own_phases, now.phase, now.round, kit.first_phase),
        "table": table.html(),
        "rule": words.rule_panel(game, asked.question.rule if asked else line.rule),
        "log": words.log(game, lines, here + ("&amp;" if "?" in here else "?"), since),
        "forward": "move" if can_advance else "" if is_latest else "look",
        "plays": sight.is_owner and bool(match.humans),
        "has_choices": bool(match.humans),
        "stopped": stopped,
        "coach": coach(sight, line, asked, since) if match.guided and not result else "",
        "flow_url": look._replace(runs_on=not look.runs_on).url(match),
        "back_path": match.back_path.replace("{match}", match.pk) if sight.is_owner else "",
    }
    if asked:
        context["asked"] = asked
        context["asked_rule"] = words.short_rule(game, asked.question.rule)
        context["options"] = words.option_buttons(asked.question.options, asked.taken)
        context["score"] = table.score(sight.seat)
    elif waiting is not None:
        context["curtain"] = {"name": names[waiting], "url": look._replace(seat=waiting).url(match)}
    if result:
        reader = sight.seat if len(match.humans) == 1 else None
        ending = words.ending(result, names, match.mode in game.spec.co_op_modes, reader)
        context["result"] = {**ending._asdict(), "reason": result.reason}
    if sight.is_owner and (not match.humans or (match.result and len(match.humans) > 1)):
        context["viewpoints"] = [
            (name, look._replace(seat=seat).url(match), seat == look.seat)
            for seat, name in ((None, "Nobody"), *((each, names[each]) for each in sight.may_sit))
        ]
    return context
