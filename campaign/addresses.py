"""The site's own links, and who can open those that people pass on."""

import ipaddress
from functools import cache
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal")
_ONLY_HERE = (
    "This link works only on the computer that runs the site. To reach other devices on your "
    "network, start it with --host 0.0.0.0 and open the address that it prints."
)
_ONLY_NEARBY = "This link works only for people on the same network as the site."


def path_to(name: str, *args: object) -> str:
    """As `reverse`, for ids and keys, which need no quoting.

    A page has up to a hundred links, and `reverse` takes ten times as long for each.
    """
    return _pattern(name, *map(type, args)).format(*args)


@cache
def _pattern(name: str, *kinds: type) -> str:
    id, number = str(UUID(int=0)), "987654321"
    path = reverse(name, args=[number if kind is int else id for kind in kinds])
    return path.replace(id, "{}").replace(number, "{}")


def absolute_url(request: HttpRequest | None, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    return request.build_absolute_uri(path) if request else f"{settings.SERVED_URL}{path}"


def reach_warning(url: str) -> str:
    """A sentence for a link that does not work from everywhere, or else nothing."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return _ONLY_HERE
        return _ONLY_NEARBY if "." not in host or host.endswith(_LOCAL_SUFFIXES) else ""
    if address.is_loopback or address.is_unspecified:
        return _ONLY_HERE
    return "" if address.is_global else _ONLY_NEARBY
