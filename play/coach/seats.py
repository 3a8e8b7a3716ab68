"""Whose hint or review a reader means, and the coach's buttons on their board."""

from cardsite.accounts.models import User
from play.coach.asking import why_no_hint, why_no_review
from play.playing import Play
from play.sight import Sight


def sight_for_hint(play: Play, user: User | None) -> Sight:
    return Sight(play, user, Sight(play, user).waiting_for())


def sight_for_review(play: Play, user: User | None, seat: int | None) -> Sight:
    """By default their first seat. Raises `PlayError` for one that they may not see."""
    if seat is None:
        anyone = Sight(play, user)
        seat = next(iter([*anyone.own_seats, *anyone.may_sit]), None)
    return Sight(play, user, seat)


def coach_buttons(sight: Sight) -> dict[str, bool]:
    """Whether to show `hint_button.html` and `review_button.html`. It makes no query."""
    return {
        "may_hint": not why_no_hint(sight),
        "may_review": sight.may_act and not why_no_review(sight),
    }
