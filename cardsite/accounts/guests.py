"""Nobody signs up to start: a first write makes a guest, who owns what they make."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth import login
from django.db import transaction
from django.db.models import ManyToOneRel, QuerySet
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from cardsite.accounts import rates, stale_pages
from cardsite.accounts.models import User

# Sent with `guest` and `member` before a guest's rows move. An app whose rows could collide on a
# unique constraint folds them together here.
merging = Signal()


def viewer(request: HttpRequest) -> User | None:
    """Who is reading, if they have made anything yet."""
    return request.user if isinstance(request.user, User) else None


def author(request: HttpRequest) -> User:
    """Who is writing. A newcomer becomes a guest."""
    user = viewer(request)
    if user is None:
        rates.spend(request, "guest")
        user = User.create_guest()
        # Signing in replaces the CSRF secret, which would expire the forms in other tabs.
        secret = request.META.get("CSRF_COOKIE")
        stale_pages.keep_pages_valid(request)
        login(request, user)
        if secret:
            request.META["CSRF_COOKIE"] = secret
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("renewed") != month:
        request.session["renewed"] = month  # a change pushes the cookie's expiry forward
    return user


@transaction.atomic
def merge(guest: User, member: User) -> None:
    """Gives the member all that the guest made."""
    if not list(User.objects.select_for_update().filter(pk=guest.pk).values_list("pk")):
        return  # a request sent at the same moment has done it
    merging.send(User, guest=guest, member=member)
    for rows, field in belongings():
        rows.filter(**{field: guest}).update(**{field: member})
    guest.delete()


def belongings() -> Iterator[tuple[QuerySet[Any], str]]:
    """The rows of each model that points to a user, and the name of the field that does."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.one_to_many:
            yield relation.field.model._base_manager.all(), relation.field.name
