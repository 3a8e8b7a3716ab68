"""Links that another device can open."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host

from cardsite import network


def link_to_share(request: HttpRequest, path: str) -> str:
    """A host's laptop may know the site as localhost, which means nothing to a phone."""
    link = request.build_absolute_uri(path)
    if not is_local(link):
        return link
    served = (a for a in network.local_addresses() if validate_host(a, settings.ALLOWED_HOSTS))
    address, parts = next(served, ""), urlsplit(link)
    if not address:
        return link
    return parts._replace(netloc=f"{address}:{parts.port}" if parts.port else address).geturl()


def is_local(link: str) -> bool:
    """Whether it works on this machine alone."""
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
