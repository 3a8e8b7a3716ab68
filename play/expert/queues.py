"""Work for the background process. A row waits while its time is set, so any server can take it."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Min, QuerySet
from django.utils import timezone

LEASE = timedelta(seconds=10)  # then work that a killed server took is due again
log = logging.getLogger("django.play")


@dataclass(frozen=True)
class Queue:
    rows: QuerySet[Any]
    due: str  # the field with the time from which a row waits. `work` sets it anew, or clears it
    owner: str  # the lookup of the user whose share of the time it uses
    work: Callable[[Any], None]

    def owners(self) -> list[tuple[int, datetime]]:
        """Each user who waits, and since when."""
        owners = self._waiting().order_by().values_list(self.owner)
        return list(owners.annotate(since=Min(self.due)))

    def has_leases(self) -> bool:
        return self.rows.filter(**{f"{self.due}__gt": timezone.now()}).exists()

    def serve(self, owner: int) -> None:
        for row in self._waiting().filter(**{self.owner: owner}).order_by(self.due)[:1]:
            untaken = self.rows.filter(pk=row.pk, **{self.due: getattr(row, self.due)})
            lease = timezone.now() + LEASE
            if not untaken.update(**{self.due: lease}):
                return
            try:
                self.work(row)
            except Exception:  # one broken row must not block the rest. It keeps its lease
                log.exception("Background work failed on %r", row)

    def _waiting(self) -> QuerySet[Any]:
        return self.rows.filter(**{f"{self.due}__lte": timezone.now()})


@dataclass
class Rota:
    """Serves users in turn, however many rows each has waiting."""

    queues: tuple[Queue, ...]
    served: dict[int, float] = field(default_factory=dict)  # when, by user

    def serve_one(self) -> bool:
        waiting = [(owner, since, q) for q in self.queues for owner, since in q.owners()]
        if not waiting:
            self.served.clear()
            return False
        owner, _, queue = min(waiting, key=lambda each: (self.served.get(each[0], 0), each[1]))
        queue.serve(owner)
        self.served[owner] = time.monotonic()
        return True
