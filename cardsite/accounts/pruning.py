"""Deletes what nobody will miss. It works in small batches, so that writers hardly wait."""

import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from cardsite.accounts import guests, personal_data, sign_ins
from cardsite.accounts.models import ApiToken, RateWindow, User

GUEST_DAYS = 30
BATCH = 200
DAY = 24 * 3600


def prune() -> dict[str, int]:
    """How many of each kind went. The apps go first: a guest may have had only an idle table."""
    counts: dict[str, int] = {}
    for hook in personal_data.hooks("prune"):
        counts |= hook()
    counts["abandoned guest"] = _delete(_abandoned_guests())
    expired = _delete(Session.objects.filter(expire_date__lt=timezone.now()))
    orphans = [each.key for each in sign_ins.stored() if each.is_orphan]
    counts["ended session"] = expired + _delete(Session.objects.all(), orphans)
    counts["old rate window"] = _delete(RateWindow.objects.filter(ends__lt=time.time()))
    return counts


def prune_if_due() -> None:
    if is_first_today("pruning"):
        prune()


def is_first_today(job: str) -> bool:
    """Of all the workers on all the servers, only the first to ask each day is told so."""
    ends = (int(time.time()) // DAY + 1) * DAY
    return RateWindow.objects.get_or_create(key=f"{job} {ends}", defaults={"ends": ends})[1]


def _abandoned_guests() -> QuerySet[User]:
    since = timezone.now() - timedelta(days=GUEST_DAYS)
    users = User.objects.filter(is_guest=True, date_joined__lt=since)
    for rows, field in guests.belongings():
        # Every guest of the API has a token, so only a recent one is a sign of life.
        kept = rows.filter(created__gte=since) if rows.model is ApiToken else rows
        users = users.exclude(Exists(kept.filter(**{field: OuterRef("pk")})))
    return users


def _delete(rows: QuerySet[Any], keys: Sequence[object] | None = None) -> int:
    keys = list(rows.values_list("pk", flat=True)) if keys is None else keys
    deleted = 0
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        with transaction.atomic():
            # Locked, then checked again: a guest may have just made something.
            list(rows.model.objects.select_for_update().filter(pk__in=batch).values_list("pk"))
            deleted += rows.filter(pk__in=batch).delete()[1].get(rows.model._meta.label, 0)
    return deleted
