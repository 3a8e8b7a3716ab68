"""Matches and playtests, for `cardsite.accounts.personal_data`."""

from django.db.models import Exists, OuterRef

from cardsite.accounts.models import User
from cardsite.accounts.personal_data import Files, as_json, file_name
from play.api.matches import summary
from play.coach.models import Advice
from play.coach.reviews import review_report
from play.friends.leaving import leave
from play.models import Match, Playtest, Seat
from play.playing import Play
from play.playtests.queue import report
from play.sight import Sight


def files(user: User) -> Files:
    """A match's steps are as the user sees them, so the download gives away no hand."""
    for match in Match.objects.of_player(user).filter(playtest=None).iterator(20):
        steps = Sight(Play.of(match), user).lines(0, match.last_step)
        details = {"created": match.created, "updated": match.updated, "steps": steps}
        if reviews := match.advice.filter(kind=Advice.REVIEW).order_by("seat"):
            details["reviews"] = [review_report(review, match) for review in reviews]
        yield f"matches/{file_name(match.title, match.pk)}", as_json(summary(match) | details)
    for test in Playtest.objects.owned_by(user).iterator(20):
        yield f"playtests/{file_name(test.deck_name, test.pk)}", as_json(report(test))


def forget(user: User) -> None:
    """The user concedes what they play with friends, who keep those matches."""
    with_friends = Match.objects.of_player(user).filter(
        Exists(Seat.objects.filter(match=OuterRef("pk")))
    )
    for match_id in list(with_friends.values_list("pk", flat=True)):
        leave(Play.find(match_id, user, own=True))
