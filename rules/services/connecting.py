"""The one way in which the site opens a connection to another host."""

import time
from datetime import UTC
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

import httpx

from games.data import DataError


def new_client(url: str, timeout: float) -> httpx.Client:
    """For asking `url`, through the environment's proxy. Raises `DataError` if that is unusable."""
    try:
        return httpx.Client(
            timeout=timeout, headers={"User-Agent": "Cardsite"}, trust_env=not _is_local(url)
        )
    except (httpx.InvalidURL, ValueError, OSError) as error:
        raise DataError(
            "the settings in HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY or SSL_CERT_FILE "
            f"can't be used ({error})"
        ) from error


def retry_after(response: httpx.Response) -> float | None:
    """How many seconds the host asks us to wait."""
    value = response.headers.get("Retry-After", "").strip()
    if value.isascii() and value.isdecimal():
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time(), 0)


def _is_local(url: str) -> bool:
    """A proxy would reach its own machine, not ours."""
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
