"""Who may ask the coach, and asking it. Nothing is worked out here."""

from typing import Any

import msgspec
from django.utils import timezone
from rest_framework.exceptions import Throttled

from cardsite.accounts.models import User
from games import registry
from play.coach.models import Advice
from play.kits import PlayError
from play.models import Match
from play.playing import StaleError, wake_expert
from play.sight import Sight

REVIEWS_RUNNING_A_USER = 3
FAILED = "The coach hit an error. It has been logged for the site's owner."


def _why_no_coach(match: Match) -> str:
    engine = registry.engine(match.game_id)
    return "" if engine and engine.expertise else "This game has no coach."


def why_no_hint(sight: Sight) -> str:
    match = sight.match
    if len(match.humans) > 1 and match.mode not in registry.spec(match.game_id).co_op_modes:
        return "There are no hints while people play each other."
    if sight.seat is None or sight.waiting_for() != sight.seat:
        return "You have no choice to make now."
    return _why_no_coach(match)


def why_no_review(sight: Sight) -> str:
    if sight.match.result is None:
        return "A match can be reviewed once it has ended."
    if sight.is_guarded:
        return "This match's decklists are secret, so it has no review."
    return _why_no_coach(sight.match)


def is_current(sight: Sight, version: int) -> bool:
    """Whether that version showed the choice that the seat has now."""
    return sight.match.asked_since(sight.seat) <= version <= sight.match.version


def ask_for_hint(sight: Sight, version: int) -> Advice:
    """Raises `StaleError`, `PlayError`."""
    if not is_current(sight, version):
        raise StaleError
    if refusal := why_no_hint(sight):
        raise PlayError(refusal)
    return _ask(sight, Advice.HINT)


def ask_for_review(sight: Sight, user: User) -> Advice:
    """Raises `PlayError`, or `Throttled` while too many are running."""
    if refusal := why_no_review(sight):
        raise PlayError(refusal)
    running = Advice.objects.filter(
        kind=Advice.REVIEW, due__isnull=False, match__in=Match.objects.of_player(user)
    )
    if running.exclude(match=sight.match, seat__in=sight.seats).count() >= REVIEWS_RUNNING_A_USER:
        wake_expert(timezone.now())
        message = f"You have {REVIEWS_RUNNING_A_USER} reviews running. Let one finish first."
        raise Throttled(10, message)
    return _ask(sight, Advice.REVIEW)


def _ask(sight: Sight, kind: str) -> Advice:
    """Asking again changes nothing, unless the match has moved on or the coach failed."""
    match, seat = sight.match, sight.seat
    assert seat is not None
    fresh = {"version": match.version, "due": timezone.now(), "findings": None, "failed": False}
    advice = advice_for(sight, kind)
    if advice is None or advice.failed:
        advice, _ = Advice.objects.update_or_create(fresh, match=match, seat=seat, kind=kind)
        wake_expert(advice.due)
    return advice


def advice_for(sight: Sight, kind: str) -> Advice | None:
    """Looking at what is unfinished also revives it, should the server have been killed."""
    rows = Advice.objects.filter(match=sight.match, seat__in=sight.seats, kind=kind)
    if kind == Advice.HINT:
        rows = rows.filter(version__gte=sight.match.asked_since(sight.seat))
    advice = rows.first()
    if advice:
        wake_expert(advice.due)
    return advice


def store(advice: Advice, findings: Any, is_done: bool = True, failed: bool = False) -> None:
    """Unless it has since been asked for again, about a later position."""
    Advice.objects.filter(pk=advice.pk, version=advice.version, due__isnull=False).update(
        findings=msgspec.to_builtins(findings),
        due=None if is_done else timezone.now(),
        failed=failed,
    )
