"""Keeping slow connections from holding the threads that answer pages.

A request holds its thread for as long as its body takes to arrive and its answer to leave. So a
small body is gathered on the event loop first, and files go to threads of their own, which give up
on a connection that has stalled.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar, cast
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from django.urls import Resolver404, resolve

from campaign.serving import long_work

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]
View = TypeVar("View", bound=Callable[..., object])

# Threads add no throughput. Four are for ordinary requests, however much long work is waiting.
THREADS_FOR_PAGES = 4 + long_work.MOST_THREADS
THREADS_FOR_FILES = 16
SMALL_BODY = 100_000
SECONDS_FOR_A_STALLED_UPLOAD = 60
SECONDS_FOR_A_PAUSED_DOWNLOAD = 600
_MARK = "moves_files"


class Lanes:
    def __init__(self, application: WSGIApplication) -> None:
        self._pages, self._files = (
            cast(Application, WSGIMiddleware(cast(Any, application), workers=threads))
            for threads in (THREADS_FOR_PAGES, THREADS_FOR_FILES)
        )

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._pages(scope, receive, send)
        body, answer = _Body(receive), _Answer(send)
        try:
            is_small = await body.gather()
        except ConnectionResetError:
            return await answer.say_too_slow()
        lane = self._pages if is_small and not _moves_files(scope["path"]) else self._files
        return await lane(scope, body.receive, answer.send)


def moves_files(view: View) -> View:
    """Marks a view whose answer may be long enough for its reader to pause it."""
    vars(view)[_MARK] = True
    return view


def _moves_files(path: str) -> bool:
    try:
        return hasattr(resolve(path).func, _MARK)
    except Resolver404:
        return False


class _Body:
    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._gathered: deque[Message] = deque()
        self._is_broken = False

    async def gather(self) -> bool:
        """Says whether all of it is here."""
        size = 0
        while size <= SMALL_BODY:
            self._gathered.append(part := await self._next_part())
            if not part.get("more_body"):
                return True
            size += len(part["body"])
        return False

    async def receive(self) -> Message:
        return self._gathered.popleft() if self._gathered else await self._next_part()

    async def _next_part(self) -> Message:
        """Django would take half a form, from a phone that lost its signal, for the whole."""
        if not self._is_broken:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_FOR_A_STALLED_UPLOAD):
                    if (part := await self._receive())["type"] != "http.disconnect":
                        return part
        self._is_broken = True
        raise ConnectionResetError


class _Answer:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._is_abandoned = False

    async def send(self, message: Message) -> None:
        """The rest of an abandoned one is dropped, so that its thread can finish."""
        if not self._is_abandoned:
            try:
                async with asyncio.timeout(SECONDS_FOR_A_PAUSED_DOWNLOAD):
                    await self._send(message)
            except TimeoutError:
                self._is_abandoned = True

    async def say_too_slow(self) -> None:
        await self.send({"type": "http.response.start", "status": 408, "headers": []})
        await self.send({"type": "http.response.body", "body": b""})
