import shutil
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from whitenoise.compress import Compressor  # type: ignore[import-untyped]
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]

_TEXT = (".css", ".js", ".svg")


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


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise sends the gzipped twin that lies beside a file. With no `collectstatic` step to
    make the twins, and packages that may be read-only, they are kept in the data folder."""

    def get_static_file(self, path: str, url: str, stat_cache: object = None) -> Any:
        if url.endswith(_TEXT):
            with suppress(OSError):  # on a full disk, the original will do
                path = str(_compressed_copy(Path(path), url))
        return super().get_static_file(path, url)

    def serve(self, static_file: Any, request: HttpRequest) -> Any:
        if "HTTP_RANGE" in request.META:  # part of a gzipped file can't be unpacked
            request.META.pop("HTTP_ACCEPT_ENCODING", None)
        return super().serve(static_file, request)


def _compressed_copy(original: Path, url: str) -> Path:
    copy: Path = settings.DATA_DIR / url.lstrip("/")
    if copy.exists() and copy.stat().st_mtime == original.stat().st_mtime:
        return copy
    copy.parent.mkdir(parents=True, exist_ok=True)
    twin = Path(f"{copy}.gz")
    # Moved into place whole, as another worker may be serving them.
    with TemporaryDirectory(dir=copy.parent) as folder:
        draft = shutil.copy2(original, folder)
        if packed := Compressor(use_brotli=False, quiet=True).compress(draft):
            Path(packed[0]).replace(twin)
        else:
            twin.unlink(missing_ok=True)
        Path(draft).replace(copy)
    return copy
