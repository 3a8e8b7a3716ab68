"""Everything that the board shows at one step, for one reader."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict
from msgspec.structs import replace

from cardsite.http import number
from games import registry
from play.board import story, words
from play.board.options import options_of, with_cards_laid_out
from play.board.pieces import Pieces, badge
from play.board.table import Table, layout_for
from play.coach.seats import coach_buttons
from play.friends.company import company
from play.models import Match
from play.pages.coaching import coach
from play.sight import Asked, Line, Sight
from rules.languages import ENGLISH, language_of, with_names
from rules.library import GameContent

LOG_LINES, MOST_LOG_LINES = 12, 120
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
        return match.get_absolute_url() + self.query(match)

    def query(self, match: Match) -> str:
        query = {
            "step": self.step if self.step < match.last_step else None,
            "since": self.since,
            "seat": self.seat,
            "flow": ("on" if self.runs_on else "off") if self.runs_on == match.guided else None,
        }
        given = urlencode({key: value for key, value in query.items() if value is not None})
        return given and f"?{given}"


def scene(game: GameContent, sight: Sight, look: Look) -> dict[str, Any]:
    """The context of `play/board.html`."""
    match, step = sight.match, look.step
    moment = _Moment(game, sight, look)
    asked, lines, since = moment.asked, moment.lines, moment.since
    line, result = lines[-1], sight.result(step)
    forward = "look" if step < match.last_step else "move" if sight.may_step else ""
    plays = sight.may_act and bool(sight.own_seats)
    url = match.get_absolute_url()
    here = url + look._replace(step=match.last_step, since=None).query(match)
    is_telling = plays and step == match.last_step and sight.seat is not None
    news = [each for each in lines if each.index > since]
    told = story.beats(news, sight.seat) if is_telling else []
    context = {
        **moment.stage(),
        "game": game,
        "match": match,
        "sight": sight,
        "url": url,
        "look": look,
        "seat": "" if look.seat is None else str(look.seat),
        "log_page": step // LOG_PAGE_STEPS + 1,
        "is_owner": sight.is_owner,
        "line": line,
        "line_rule": words.short_rule(game, line.rule),
        "news": " ".join(each.text for each in news or lines[-1:]),
        "earlier": [each.text for each in news[:-1]],
        # The last beat is the board itself.
        "told": [_beat(match, look, beat, sight.seat) for beat in told[:-1]],
        "rule": words.rule_panel(game, asked.question.rule if asked else line.rule),
        "log": words.log(game, lines, here + ("&" if "?" in here else "?"), since),
        "forward": forward,
        "plays": plays,
        # Stepping is out of the way while one simply plays.
        "is_in_play": plays and look.runs_on and not (forward or result or match.guided),
        "skips_ahead": plays and look.runs_on,
        "has_choices": bool(match.humans),
        "stopped": step == match.last_step and sight.play.stopped,
        "coach": coach(sight, line, asked, since) if match.guided and not result else "",
        "flow_url": plays and look._replace(runs_on=not look.runs_on).url(match),
        "back_path": sight.back_path,
        **company(sight),
        **coach_buttons(sight),
    }
    if asked:
        question = asked.question
        context["asked"] = asked
        context["prompt"] = moment.worded(question.prompt)
        context["asked_rule"] = words.short_rule(game, question.rule)
        context["options"] = options_of(moment.offers, asked.board, asked.taken, moment.worded)
        context["is_read_only"] = moment.is_read_only
    elif step == match.last_step and (waiting := sight.waiting_for()) is not None:
        lifted = look._replace(seat=waiting).url(match)
        context["curtain"] = {"name": match.names[waiting], "url": lifted}
    if result:
        reader = sight.own_seats[0] if len(sight.own_seats) == 1 else None
        ending = words.ending(result, match.names, match.mode in game.spec.co_op_modes, reader)
        context["result"] = {**ending._asdict(), "reason": result.reason}
    if sight.may_act and (not match.humans or (match.result and len(sight.may_sit) > 1)):
        context["viewpoints"] = _viewpoints(sight, look._replace(since=None), url)
    return context


def stage(game: GameContent, sight: Sight, look: Look) -> dict[str, Any]:
    """The phases and the table alone, as they are shown while a step is told."""
    return _Moment(game, sight, look, is_told=True).stage()


class _Moment:
    def __init__(self, game: GameContent, sight: Sight, look: Look, is_told: bool = False) -> None:
        self.game, self.sight, self.step = game, sight, look.step
        step, self.is_latest = look.step, look.step == sight.match.last_step
        self.asked: Asked | None = None
        if not is_told:
            self.asked = sight.open_choice() if self.is_latest else sight.past_choice(step)
        self.is_read_only = not (self.is_latest or sight.may_branch)
        self.offers, self.on_offer = with_cards_laid_out(
            self.asked.question.options if self.asked else []
        )
        self.since = max(step - 1 if look.since is None else min(look.since, step - 1), 0)
        first = max(min(self.since + 1, step - LOG_LINES), step - MOST_LOG_LINES, 0)
        self.lines = sight.lines(step if is_told else first - first % words.LOG_BLOCK, step)
        if language_of(game) != ENGLISH:
            self.lines = [replace(line, text=self.worded(line.text)) for line in self.lines]

    def worded(self, sentence: str) -> str:
        return with_names(self.game, sentence, self.sight.faces())

    def stage(self) -> dict[str, Any]:
        game, sight, asked, line = self.game, self.sight, self.asked, self.lines[-1]
        kit, near = sight.play.kit, sight.seat or 0
        offers = [] if self.is_read_only else self.offers
        engine, waited_for = registry.engine(game.slug), sight.waited_for if self.is_latest else []
        table = Table(
            layout_for(kit.layout, engine.layout if engine else None),
            Pieces(game, kit.faces, sight.match.names, {o.ref for o in offers} - {""}, near),
            board=asked.board if asked else sight.board(self.step),
            before=sight.board(self.since),
            near=near,
            active=asked.question.seat if asked else next(iter(waited_for), line.seat),
            on_offer=self.on_offer,
        )
        now: Asked | Line = asked or line
        rule = asked.question.rule if asked else line.rule
        return {
            "table": table.html(),
            "phases": words.phase_track(
                game, kit.own_phases, now.phase, now.round, kit.first_phase, rule
            ),
            # An option that reads the same may now mean more.
            "once": f"{sight.match.version}-{self.step}",
        }


def _beat(match: Match, look: Look, beat: story.Beat, reader: int | None) -> dict[str, Any]:
    then = look._replace(step=beat.step, since=beat.since).url(match)
    return {
        "url": f"{then}&part=stage",
        "text": beat.text,
        "badge": None if beat.seat is None else badge(beat.seat),
        "is_own": beat.seat == reader,
    }


def _viewpoints(sight: Sight, look: Look, url: str) -> tuple[tuple[str, str, bool], ...]:
    match = sight.match
    seats: list[tuple[int | None, str]] = [(each, match.names[each]) for each in sight.may_sit]
    if len(sight.own_seats) != 1:
        seats.insert(0, (None, "Nobody"))
    return tuple(
        (name, url + look._replace(seat=seat).query(match), seat == sight.seat)
        for seat, name in seats
    )
