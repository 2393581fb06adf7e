from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase, UnreadablePostError
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from campaign.serving import long_work


class Forwarded:
    """Believes what a proxy says of the visitor's address, and of their connection.

    One on this computer, such as a tunnel, is always believed. One elsewhere on a private network
    is believed only where the host has said that there is a proxy.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        peer = _address(request.META.get("REMOTE_ADDR", ""))
        if peer and (peer.is_loopback or (settings.BEHIND_PROXY and not peer.is_global)):
            if visitor := _address(_from_the_proxy(request, "X-Forwarded-For")):
                request.META["REMOTE_ADDR"] = str(visitor)
            if _from_the_proxy(request, "X-Forwarded-Proto") == "https":
                request.META["wsgi.url_scheme"] = "https"
        response = self.get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def _from_the_proxy(request: HttpRequest, header: str) -> str:
    """The proxy adds the last entry. Earlier ones are whatever the visitor sent."""
    return request.headers.get(header, "").rpartition(",")[2].strip()


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


class FinishReading:
    """A proxy that is still sending a refused upload would answer 502 in place of the refusal."""

    PIECE = 1_000_000
    MOST_PIECES = 2_000

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if "HTTP_X_FORWARDED_FOR" in request.META:
            with suppress(UnreadablePostError):
                for _ in range(self.MOST_PIECES):
                    if not request.read(self.PIECE):
                        break
        return response


class AheadOfLongWork:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with long_work.ordinary():
            return self.get_response(request)


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # Following a redirect, htmx would put the login page in place of a half-filled form.
        if request.headers.get("HX-Request"):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)


class ReaderMiddleware:
    """Shows times in the reader's zone, and keeps their pages out of every cache."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with timezone.override(request.user.time_zone if request.user.is_authenticated else None):
            response = self.get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response
