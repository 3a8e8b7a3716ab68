"""Nobody signs up to start: a first write makes a guest, who owns what they make."""

from django.contrib.auth import login
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from cardsite.accounts import rates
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
    merging.send(User, guest=guest, member=member)
    for relation in User._meta.get_fields(include_hidden=True):
        if relation.one_to_many and relation.auto_created and relation.related_model:
            field = relation.remote_field.name  # type: ignore[union-attr]
            rows = relation.related_model._base_manager  # type: ignore[union-attr]
            rows.filter(**{field: guest}).update(**{field: member})
    guest.delete()
