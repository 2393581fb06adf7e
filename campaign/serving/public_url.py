"""Whole addresses for links that leave the site, and who can open them."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from campaign.serving import site_settings

_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal")
_ONLY_HERE = (
    "This link works only on the computer that runs the site. To reach other devices on your "
    "network, start it with --host 0.0.0.0 and open the address that it prints."
)
_ONLY_NEARBY = "This link works only for people on the same network as the site."


def site_url(request: HttpRequest | None) -> str:
    """What whole addresses start with. It can take a query, so a loop should ask only once."""
    if public := site_settings.public_url():
        return public
    return request.build_absolute_uri("/").removesuffix("/") if request else settings.SERVED_URL


def absolute_url(request: HttpRequest | None, path: str) -> str:
    return f"{site_url(request)}{path}"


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
