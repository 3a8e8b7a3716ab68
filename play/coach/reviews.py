"""Reviews a finished match for one seat, a slice at a time, and reports on it.

It walks through the seat's choices, noting the chance of winning and what the expert would have
taken. Then it tests the likeliest mistakes again, more closely.
"""

import logging
import time
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.advice import LEAST_COST, chance_after, proven_cost, suspicion
from games.engine.events import Choice, option_id
from games.engine.run import Run
from games.engine.search import Search
from play.coach.asking import FAILED, store
from play.coach.models import Advice
from play.models import Match
from play.playing import Play

MISTAKES, SUSPECTS = 3, 8
NOTE = (
    "These are a bot's estimates. It judges each choice from what the player could see then, "
    "as if bots played on."
)
_WALK_SHARE = 0.7  # of the time
log = logging.getLogger("django.play")


class Point(Struct):
    """The chance of winning at the seat's first choice in a turn."""

    step: int
    round: int
    turn: int
    chance: float


class Suspect(Struct):
    step: int
    answer: int  # its place among those given after that step
    better: int  # an option's index
    gap: float


class Mistake(Struct):
    step: int
    round: int
    turn: int
    prompt: str
    rule: str
    taken: str
    taken_chance: float
    better: str
    better_chance: float


class Findings(Struct):
    next_step: int = 0
    choices: int = 0
    points: list[Point] = []
    suspects: list[Suspect] = []  # yet to be tested, the likeliest first
    mistakes: list[Mistake] = []


def findings_of(advice: Advice) -> Findings:
    return msgspec.convert(advice.findings or {}, Findings)


def review_slice(advice: Advice, seconds: float) -> None:
    found, deadline = findings_of(advice), time.monotonic() + seconds
    try:
        play = Play.of(advice.match)
        if found.next_step <= play.match.last_step:
            _walk(play, advice.seat, found, deadline)
        elif found.suspects:
            _test(play, advice.seat, found, found.suspects.pop(0))
    except Exception:
        log.exception("The review of match %s failed", advice.match_id)
        store(advice, None, failed=True)
        return
    store(advice, found, is_done=found.next_step > play.match.last_step and not found.suspects)


def _answers(play: Play, run: Run, step: int) -> Iterator[tuple[Choice, int]]:
    """Each choice after a step, with the index of the option taken. Then it gives that answer."""
    for seat, answer in play.history.entry(step).answers:
        choice = next(each for each in run.open_choices if each.seat == seat)
        yield choice, list(map(option_id, choice.options)).index(answer)
        run.answer(seat, answer)


def _walk(play: Play, seat: int, found: Findings, deadline: float) -> None:
    run = play.run_at(found.next_step)
    while True:
        step = found.next_step
        for place, (choice, taken) in enumerate(_answers(play, run, step)):
            if choice.seat != seat:
                continue
            search, state = Search(run, choice), run.state
            if len(choice.options) > 1:
                found.choices += 1
                better, gap = suspicion(search, taken)
                if gap > LEAST_COST / 2:
                    found.suspects.append(Suspect(step, place, better, gap))
            last = found.points[-1] if found.points else None
            if last is None or (last.round, last.turn) != (state.round, state.turn):
                chance = round(chance_after(search, taken), 3)
                found.points.append(Point(step, state.round, state.turn, chance))
        found.next_step += 1
        if found.next_step > play.match.last_step or time.monotonic() > deadline:
            break
        run.skip()
    found.suspects = sorted(found.suspects, key=lambda suspect: -suspect.gap)[:SUSPECTS]


def _test(play: Play, seat: int, found: Findings, suspect: Suspect) -> None:
    run = play.run_at(suspect.step)
    answers = enumerate(_answers(play, run, suspect.step))
    choice, taken = next(given for place, given in answers if place == suspect.answer)
    if cost := proven_cost(run, choice, taken, suspect.better):
        question = run.question(choice)
        mistake = Mistake(
            step=suspect.step,
            round=run.state.round,
            turn=run.state.turn,
            prompt=question.prompt,
            rule=question.rule,
            taken=question.options[taken].label,
            taken_chance=round(cost.taken, 3),
            better=question.options[suspect.better].label,
            better_chance=round(cost.better, 3),
        )
        found.mistakes.append(mistake)
        found.mistakes.sort(key=lambda each: each.taken_chance - each.better_chance)
        del found.mistakes[MISTAKES:]


def review_report(advice: Advice, match: Match) -> dict[str, Any]:
    found, is_done, outcome = findings_of(advice), advice.state == "done", match.outcome
    progress = _WALK_SHARE * found.next_step / (match.last_step + 1)
    if found.next_step > match.last_step:
        progress = 1 - (1 - _WALK_SHARE) * len(found.suspects) / SUSPECTS
    return {
        "state": advice.state,
        "error": FAILED if advice.failed else "",
        "progress": round(progress, 2),
        "seat": advice.seat,
        "won": bool(outcome and advice.seat in outcome.winners),
        "choices": found.choices,
        "turns": found.points if is_done else [],
        "mistakes": found.mistakes if is_done else [],
        "note": NOTE,
    }
