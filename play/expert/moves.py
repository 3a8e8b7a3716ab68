"""Makes the expert's moves in a match that waits for them."""

import logging
import time
from contextlib import suppress

from django.utils import timezone

from games.engine.events import Choice, option_id
from games.engine.search import Search
from play.kits import StoppedError, reporting_bugs
from play.models import BOT, EXPERT, Match
from play.playing import Play, StaleError

SLICE_SECONDS = 0.5
log = logging.getLogger("django.play")


def make_moves(match: Match, seconds: float = SLICE_SECONDS) -> None:
    """A turn of many small choices is one write. A move depends only on the position, so a slice
    that is lost or played twice does no harm."""
    play, version, deadline = Play.of(match), match.version, time.monotonic() + seconds
    row = Match.objects.filter(pk=match.pk, expert_due__isnull=False)
    match.live.is_broken = False
    try:
        if match.result or play.stopped or not _experts_choice(play):
            row.filter(version=version).update(expert_due=None)
            return
        with reporting_bugs(f"match {match.pk} for its expert"):
            _play_until(play, deadline)
        play.save(version)
    except StoppedError:  # trying again at once wouldn't help
        _mark_broken(match.pk, version)
    except StaleError:  # the other write may have been no move, and left our lease in place
        row.update(expert_due=timezone.now())


def _mark_broken(match_id: str, version: int) -> None:
    """A new version tells the pages and programs that poll. The failed turn is not stored."""
    for match in Match.objects.filter(pk=match_id, version=version):
        match.expert_due, match.live.is_broken = None, True
        with suppress(StaleError):
            Play.of(match).save_aside("expert_due")


def _play_until(play: Play, deadline: float) -> None:
    while choice := _experts_choice(play):
        play.answer(choice.seat, _decide(play, choice))
        play.let_bots_answer()
        play.go_on("choice")
        if time.monotonic() > deadline:
            return


def _experts_choice(play: Play) -> Choice | None:
    choices = play.run.open_choices
    return next((each for each in choices if play.match.player_at(each.seat) == EXPERT), None)


def _decide(play: Play, choice: Choice) -> str:
    try:
        return option_id(Search(play.run, choice).best())
    except Exception:  # a bug met in an imagined game must not stop the real one
        log.exception("The expert failed in match %s, so the quick bot chose", play.match.pk)
        return play.run.decide(choice, BOT, play.kit.setup.seed)
