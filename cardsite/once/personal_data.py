from datetime import timedelta

from django.utils import timezone

from cardsite.once.models import Attempt

KEPT_FOR = timedelta(days=1)


def prune() -> dict[str, int]:
    return {"old answer": Attempt.objects.filter(began__lt=timezone.now() - KEPT_FOR).delete()[0]}
