"""Works out a hint, in the background process, and reports it."""

import logging
from typing import Any

from games.engine.advice import hints
from play.coach.asking import FAILED, store
from play.coach.models import Advice
from play.playing import Play

NOTE = "Your chance of winning, as a bot estimates it from what you can see."
log = logging.getLogger("django.play")


def work_out_hint(advice: Advice) -> None:
    try:
        store(advice, _options(advice))
    except Exception:
        log.exception("No hint for match %s", advice.match_id)
        store(advice, None, failed=True)


def _options(advice: Advice) -> list[dict[str, Any]]:
    if advice.version < advice.match.asked_since(advice.seat):
        return []  # the player didn't wait, and nobody will be shown it
    run = Play.of(advice.match).run
    choice = next(each for each in run.open_choices if each.seat == advice.seat)
    offers = run.question(choice).options
    return [
        {
            "id": offers[hint.option].id,
            "label": offers[hint.option].label,
            "chance": round(hint.chance, 3),
            "rule": hint.rule,
            "is_close": hint.is_close,
        }
        for hint in hints(run, choice)
    ]


def hint_report(advice: Advice) -> dict[str, Any]:
    return {
        "state": advice.state,
        "error": FAILED if advice.failed else "",
        "seat": advice.seat,
        "version": advice.version,
        "options": advice.findings or [],
        "note": NOTE,
    }
