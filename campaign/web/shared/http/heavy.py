"""Decorators for views that can take long. They go under the guard that checks who is asking."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, cast

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render

from campaign.serving import long_work
from campaign.serving.lanes import moves_files
from campaign.web.shared.http.guards import PageView, Request, ViewT

_SECONDS_TO_RETRY = "2"


def heavy(view: PageView) -> PageView:
    """Marks a download, which is made in turns as it is sent."""
    return moves_files(_within(long_work.from_the_start, view))


def heavy_when_posted(view: PageView) -> PageView:
    """Marks an upload, whose empty form waits for nothing."""
    in_turns = heavy(view)

    @wraps(in_turns)
    def chosen(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return (in_turns if request.method == "POST" else view)(request, *args, **kwargs)

    return chosen


def sometimes_heavy(view: ViewT) -> ViewT:
    """Marks a view that is often quick. It must change nothing, since it can be stopped halfway."""
    return cast(ViewT, _within(long_work.once_it_is_long, view))


def _within(taking_turns: Callable[[], AbstractContextManager[None]], view: PageView) -> PageView:
    @wraps(view)
    def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            with taking_turns():
                response = view(request, *args, **kwargs)
        except long_work.Busy:
            return _wait(request)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = long_work.streamed(iter(response))
        return response

    return guarded


def _wait(request: Request) -> HttpResponse:
    """`waiting.js` repeats a request of htmx's, and the browser itself one for a page or a file."""
    response = render(request, "waiting.html", status=429)
    response["Retry-After"] = _SECONDS_TO_RETRY
    if request.method == "GET" and not request.htmx:
        response["Refresh"] = _SECONDS_TO_RETRY
    return response
