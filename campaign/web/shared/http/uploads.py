"""Refusing an upload that is too large, before it is read."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from campaign.web.shared.http.guards import PageView, Request

_AROUND_THE_FILE = 10_000
"""Bytes for a form's other fields, and for the wrapping."""


def takes_files_up_to(
    limit: int, title: str = "Nothing was imported"
) -> Callable[[PageView], PageView]:
    """Refuses by the stated length. The CSRF check has to wait, since it reads the whole body."""

    def decorate(view: PageView) -> PageView:
        @csrf_exempt
        @wraps(view)
        def limited(request: Request, **kwargs: Any) -> HttpResponseBase:
            length = request.headers.get("Content-Length", "")
            if length.isdecimal() and int(length) - _AROUND_THE_FILE > limit:
                reason = f"This file is larger than the limit of {limit // 10**6} MB."
                context = {"title": title, "reason": reason}
                return render(request, "too_large.html", context, status=413)
            return csrf_protect(view)(request, **kwargs)

        return limited

    return decorate
