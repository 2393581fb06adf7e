from collections.abc import Callable
from ipaddress import ip_address

from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden
from django.http.request import split_domain_port

_FROM_A_PROXY = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-", "tailscale-")


class LocalOnly:
    """A debug page shows code and secrets, so it must not reach a tunnel or a rebound name."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        host, _ = split_domain_port(request.headers.get("Host", ""))
        if (
            ip_address(request.META["REMOTE_ADDR"]).is_loopback
            and host in ("localhost", "127.0.0.1", "[::1]")
            and not any(name.lower().startswith(_FROM_A_PROXY) for name in request.headers)
        ):
            return self.get_response(request)
        reason = "This site was started with --dev, so it answers only its own computer."
        return HttpResponseForbidden(reason, content_type="text/plain")
