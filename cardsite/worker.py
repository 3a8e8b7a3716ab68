"""What each of the server's worker processes runs.

An app has work done in the background, outside any transaction, by defining in its `daily` module:

- `run()`: called once a day, by one worker of all the site's servers;
- `catch_up()`: called every few minutes, by every worker.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils.module_loading import import_string

from cardsite.gateway import Gateway

FIRST_PRUNING_SECONDS, HOUR = 60, 3600
ROUND_SECONDS = HOUR // 12
log = logging.getLogger("django.pruning")


def load(target: str) -> Any:
    """The WSGI application that `module:name` names, with every view imported."""
    from django.urls import get_resolver

    application = import_string(target.replace(":", "."))
    get_resolver().url_patterns  # noqa: B018
    return application


def start(target: str) -> Any:
    application = load(target)
    threading.Thread(target=prune_daily, name="pruning", daemon=True).start()
    return application


def start_behind_gateway(target: str) -> Gateway:
    return Gateway(start(target))


def prune_daily() -> None:
    """Prunes, then runs the apps' jobs."""
    from cardsite.accounts import personal_data, pruning

    time.sleep(FIRST_PRUNING_SECONDS)
    while True:
        _attempt("Pruning", pruning.prune_if_due)
        for job in personal_data.hooks("run", module="daily"):
            _attempt(job.__module__, partial(_run_if_due, job))
        for job in personal_data.hooks("catch_up", module="daily"):
            _attempt(job.__module__, job)
        time.sleep(ROUND_SECONDS)


def _run_if_due(job: Callable[[], object]) -> None:
    from cardsite.accounts import pruning

    if pruning.is_first_today(job.__module__):
        job()


def _attempt(name: str, job: Callable[[], object]) -> None:
    from django.db import connection

    try:
        job()
    except Exception:  # the database may be away; the thread must outlast that
        log.exception("%s failed", name)
    finally:
        connection.close()
