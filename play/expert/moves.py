"""Makes the expert's moves in a match that waits for them."""

import logging
import time
from contextlib import suppress

from games.engine.events import Choice, option_id
from games.engine.search import Search
from play.models import BOT, EXPERT, Match
from play.playing import Play, StaleError

SLICE_SECONDS = 0.5
log = logging.getLogger("django.play")


def make_moves(match: Match, seconds: float = SLICE_SECONDS) -> None:
    """A turn of many small choices is one write. A move depends only on the position, so a slice
    that is lost or played twice does no harm."""
    play, version, deadline = Play.of(match), match.version, time.monotonic() + seconds
    if match.result or play.stopped or not _experts_choice(play):
        Match.objects.filter(pk=match.pk, version=version).update(expert_due=None)
        return
    while choice := _experts_choice(play):
        play.answer(choice.seat, _decide(play, choice))
        play.let_bots_answer()
        play.go_on("choice")
        if time.monotonic() > deadline:
            break
    with suppress(StaleError):  # whoever came first has made it due again, if it is
        play.save(version)


def _experts_choice(play: Play) -> Choice | None:
    choices = play.run.open_choices
    return next((each for each in choices if play.match.player_at(each.seat) == EXPERT), None)


def _decide(play: Play, choice: Choice) -> str:
    try:
        return option_id(Search(play.run, choice).best())
    except Exception:  # a bug met in an imagined game must not stop the real one
        log.exception("The expert failed in match %s, so the quick bot chose", play.match.pk)
        return play.run.decide(choice, BOT, play.kit.setup.seed)
