"""Fetches a game's public catalogue. Nothing calls this unless the site's owner asks."""

import time
from collections.abc import Iterator
from urllib.parse import urlsplit

import httpx

from cardsite import limits
from games.data import DataError

TRIES = 4
FIRST_PAUSE = 0.5  # seconds; it doubles after each try
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)


class Downloader:
    def __init__(self, url: str, timeout: float) -> None:
        self.url, self.timeout = url.rstrip("/") + "/", timeout

    def fetch(self, path: str) -> bytes | None:
        """None if there is no such file. Raises `DataError` once all tries have failed."""
        for attempt in range(TRIES):
            time.sleep(FIRST_PAUSE * 2 ** (attempt - 1) if attempt else 0)
            try:
                with httpx.stream(
                    "GET", self.url + path, timeout=self.timeout, follow_redirects=True
                ) as response:
                    if response.status_code == 404:
                        return None
                    if response.is_success:
                        return b"".join(_limited(path, response))
                    reason = f"it answered {response.status_code} {response.reason_phrase}"
                    if response.status_code not in _PASSING_FAULTS:
                        break
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
                raise DataError(f"{self.url} is not a web address: {error}") from error
            except httpx.TimeoutException:
                reason = f"it didn't answer within {self.timeout:g} seconds"
            except httpx.HTTPError as error:
                reason = f"it can't be reached ({error}). Is this machine offline?"
        raise DataError(
            f"Couldn't download {path} from {urlsplit(self.url).netloc}: {reason.rstrip('.')}\n"
            "Try again later, or fetch the files elsewhere and give their folder as a path."
        )


def _limited(path: str, response: httpx.Response) -> Iterator[bytes]:
    size = 0
    for chunk in response.iter_bytes():
        size += len(chunk)
        if size > limits.CATALOGUE_FILE_BYTES:
            raise DataError(f"{path} is larger than {limits.CATALOGUE_FILE_BYTES // limits.MB} MB.")
        yield chunk
