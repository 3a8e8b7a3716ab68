import os
from fnmatch import fnmatch
from typing import Any

from django.apps import AppConfig
from django.core import checks


class ServicesConfig(AppConfig):
    name = "rules.services"

    def ready(self) -> None:
        checks.register(_addresses)


def _addresses(**options: Any) -> list[checks.CheckMessage]:
    from rules.services.switches import KINDS, origin

    return [
        checks.Error(f"{name} must be an address such as https://example.org, not {url!r}.")
        for name, url in os.environ.items()
        if any(fnmatch(name, f"CARDSITE_*_{kind.upper()}_URL") for kind in KINDS)
        and url.strip()
        and not origin(url.strip())
    ]
