from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase, UnreadablePostError
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from campaign.serving import long_work


class ForwardedAddress:
    """Behind a proxy, rate limits need the visitor's address and not the proxy's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # The proxy adds the last entry. Earlier ones are whatever the visitor sent.
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
        with suppress(ValueError):
            if not ip_address(request.META["REMOTE_ADDR"]).is_global:
                request.META["REMOTE_ADDR"] = str(ip_address(forwarded.partition("%")[0]))
        return self.get_response(request)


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
