import zlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def static_url(name: str) -> str:
    """The file's URL with a checksum, so that browsers may cache it and still get upgrades."""
    found = finders.find(name)
    if not found or not Path(found).is_file():
        return f"{settings.STATIC_URL}{name}"
    return f"{settings.STATIC_URL}{name}?v={zlib.crc32(Path(found).read_bytes()):x}"


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return static_url(name or "")
