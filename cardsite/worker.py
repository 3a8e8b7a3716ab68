"""What each of the server's worker processes runs."""

import ctypes
import logging
import platform
import threading
import time
from typing import Any

from django.utils.module_loading import import_string

FIRST_PRUNING_SECONDS, HOUR = 60, 3600
_M_ARENA_MAX = -8
log = logging.getLogger("django.pruning")


def load(target: str) -> Any:
    """The WSGI application that `module:name` names, with every view imported."""
    from django.urls import get_resolver

    application = import_string(target.replace(":", "."))
    get_resolver().url_patterns  # noqa: B018
    return application


def _share_one_heap() -> None:
    """glibc gives each thread a heap that the others can't reuse. Under the GIL, one will do."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def start(target: str) -> Any:
    _share_one_heap()
    application = load(target)
    threading.Thread(target=prune_daily, name="pruning", daemon=True).start()
    return application


def prune_daily() -> None:
    from django.db import connection

    from cardsite.accounts import pruning

    time.sleep(FIRST_PRUNING_SECONDS)
    while True:
        try:
            pruning.prune_if_due()
        except Exception:  # the database may be away; the thread must outlast that
            log.exception("Pruning failed")
        finally:
            connection.close()
        time.sleep(HOUR)
