"""The one way in which the site opens a connection to another host."""

import time
from datetime import UTC
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from games.data import DataError

# httpx lets a SOCKS proxy's nonsense through as it is.
CONNECTION_ERRORS = (httpx.HTTPError, SOCKSError)


def new_client(url: str, timeout: float) -> httpx.Client:
    """For asking `url`, through the environment's proxy. Raises `DataError` if that is unusable."""
    try:
        transport = httpx.HTTPTransport(proxy=proxy_for(url))
    except (httpx.InvalidURL, ValueError) as error:
        raise DataError(
            "the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY can't be used: give an address "
            "that starts with http://, https:// or socks5://"
        ) from error
    except OSError as error:
        raise DataError(f"the certificates in SSL_CERT_FILE can't be used ({error})") from error
    return httpx.Client(transport=transport, timeout=timeout, headers={"User-Agent": "Cardsite"})


def proxy_for(url: str) -> str | None:
    """The standard library reads these settings: httpx fails on a NO_PROXY such as `[::1]`."""
    address, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or _is_local(url) or proxy_bypass(address.netloc):
        return None
    return proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"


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
