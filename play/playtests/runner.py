"""Plays the unfinished playtests in turn, a slice at a time, between the expert's other work."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from filelock import Timeout

from cardsite import limits
from games import registry
from games.engine.base import AnyEngine
from games.engine.events import option_id
from games.engine.modes import Setup, SetupError
from games.engine.playout import Outcome, play_out
from play.decklists import engine_of
from play.expert import schedule
from play.models import BOT, Match, Playtest
from play.playing import Play
from play.playtests.plans import Plan, Score, scores_of
from play.playtests.queue import runner_lock
from play.starting import set_out
from rules.library import get_game

SLICE_SECONDS = schedule.LONG_SLICE
_recent_cards: deque[Any] = deque(maxlen=48)  # 12 opponents, two seats and a baseline
log = logging.getLogger("django.playtests")


def run_queue(is_wanted: Callable[[], bool] = lambda: True, lingers: bool = False) -> None:
    with suppress(Timeout), runner_lock().acquire(timeout=1):
        schedule.work(_play_next, is_wanted, lingers)


def _play_next(seconds: float) -> bool:
    if test := Playtest.objects.unfinished().order_by("updated").first():
        play_slice(test, seconds)
    return test is not None


def play_slice(test: Playtest, seconds: float = SLICE_SECONDS) -> None:
    """A game depends only on its number, so a slice that is lost or played twice does no harm."""
    before, scores, replays = test.played, scores_of(test), []
    deadline = time.monotonic() + seconds
    try:
        plan, engine = Plan.of(test), engine_of(get_game(test.game_id))
        while test.played < test.games and (test.played == before or time.monotonic() < deadline):
            setup, seat, opponent = plan.game(engine, test.played)
            outcome = _play_game(test, plan, engine, scores[opponent])
            kind = "win" if seat in outcome.result.winners else "loss"
            if kind not in test.examples and outcome.steps <= limits.MATCH_STEPS:
                replays.append(_replay(test, engine, setup, outcome))
                test.examples[kind] = {"match": replays[-1].match.pk, "seat": seat}
            test.played += 1
    except SetupError as error:
        test.error = str(error)
    except Exception:  # one broken game must not block the queue
        log.exception("Playtest %s failed in game %s", test.pk, test.played)
        test.error = f"The engine hit an error in game {test.played + 1}."
    if test.error or test.played == test.games:
        test.state = Playtest.State.FAILED if test.error else Playtest.State.DONE
    changes = {name: getattr(test, name) for name in ("played", "examples", "state", "error")}
    unmoved = Playtest.objects.unfinished().filter(pk=test.pk, played=before)
    with transaction.atomic():
        if unmoved.update(**changes, scores=msgspec.to_builtins(scores), updated=timezone.now()):
            for replay in replays:
                # A guest may have signed in since the slice began.
                replay.match.owner_id = Playtest.objects.only("owner").get(pk=test.pk).owner_id
                replay.insert()


def _play_game(test: Playtest, plan: Plan, engine: AnyEngine, score: Score) -> Outcome:
    """Plays the next game, and the baseline's. It counts only once both have ended."""
    setup, seat, _ = plan.game(engine, test.played)
    bots, follow = [BOT] * setup.seats, registry.plugin(test.game_id).tracker
    tracker = follow(seat, plan.is_table_deck) if follow else None
    outcome = play_out(engine, setup, bots, len(test.examples) < 2, tracker, _cards(engine, setup))
    is_win = seat in outcome.result.winners
    if plan.baseline:
        twin = follow(seat, plan.is_table_deck, tracker.order) if follow and tracker else None
        before = plan.with_baseline().game(engine, test.played)[0]
        other = play_out(engine, before, bots, False, twin, _cards(engine, before))
        score.count_baseline(is_win, seat in other.result.winners)
    score.count(outcome, seat, is_solo=setup.seats == 1)
    if tracker:
        score.count_cards(plan.deck, tracker, is_win)
    return outcome


def _cards(engine: AnyEngine, setup: Setup) -> Any:
    """An earlier game's if they are equal, as those keep what the rules and bots worked out."""
    cards = engine.compile(setup)
    for earlier in _recent_cards:
        if earlier == cards:
            return earlier
    _recent_cards.append(cards)
    return cards


def _replay(test: Playtest, engine: AnyEngine, setup: Setup, outcome: Outcome) -> Play:
    match = Match(game_id=test.game_id, players=[BOT] * setup.seats, playtest=test)
    play, answers = set_out(match, engine, setup), iter(outcome.answers)
    while play.run.result is None:
        if play.run.open_choices:
            seat, option = next(answers)
            play.answer(seat, option_id(option))
        else:
            play.take_step()
    return play
