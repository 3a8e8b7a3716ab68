"""What the background process does next. People who wait at a board come first."""

import time
from collections.abc import Callable

from play.coach.hints import work_out_hint
from play.coach.models import Advice
from play.coach.reviews import review_slice
from play.expert.moves import make_moves
from play.expert.queues import Queue, Rota
from play.models import Match

LINGER_SECONDS = 180  # after a move or a hint, since a new process takes a second to start
IDLE_SECONDS = 0.05
SHORT_SLICE, LONG_SLICE = 0.1, 0.7  # of the other work, while someone is playing and otherwise
MOST_IN_A_ROW = 1.0  # seconds of moves and hints, before the other work gets a short slice


def work(playtests: Callable[[float], bool], is_wanted: Callable[[], bool], lingers: bool) -> None:
    """Until nothing waits. `playtests` plays for so many seconds, and says whether any was left."""
    hints, reviews = (Advice.objects.filter(kind=kind) for kind in (Advice.HINT, Advice.REVIEW))
    seconds, played = LONG_SLICE, float("-inf")
    urgent = Rota(
        (
            Queue(Match.objects.with_people(), "expert_due", "owner", make_moves),
            Queue(hints, "due", "match__owner", work_out_hint),
        )
    )
    unmanned = Match.objects.with_people(False)  # never pausing, they would crowd out the rest
    patient = Rota(
        (
            Queue(reviews, "due", "match__owner", lambda row: review_slice(row, seconds)),
            Queue(unmanned, "expert_due", "owner", lambda row: make_moves(row, seconds)),
        )
    )
    while is_wanted():
        began, is_busy = time.monotonic(), False
        while time.monotonic() < began + MOST_IN_A_ROW and urgent.serve_one():
            played, is_busy = time.monotonic(), True
        is_playing = time.monotonic() < played + LINGER_SECONDS
        seconds = SHORT_SLICE if is_playing else LONG_SLICE
        if patient.serve_one() | playtests(seconds) | is_busy:
            continue
        queues = (*urgent.queues, *patient.queues)
        if not lingers or not (is_playing or any(queue.has_leases() for queue in queues)):
            return
        time.sleep(IDLE_SECONDS)
