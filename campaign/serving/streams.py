"""Server-sent events, which tell a tab in which campaigns its user's stamps have moved.

Django answers the request for a stream as it does any other, on a thread. If its view calls
`hand_over`, the connection is kept here, on the event loop, and the thread is free again.
"""

import asyncio
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from django.http import HttpRequest

from campaign.serving.lanes import Application, Message, Receive, Send
from campaign.serving.stamp_watch import Moves, StampWatch

MOST_FOR_ONE_USER = 50
"""The most streams for one user in one worker. Further tabs poll."""
_SECONDS_OF_QUIET = 20
"""Proxies close a connection that says nothing, and live.js gives up on one."""
_SECONDS_ON_ONE_LOGIN = 10 * 60
"""An older stream ends with its next news, and the request for a new one checks the login."""
_LISTENER = "frayed.listener"
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # For nginx.
]


def can_stream(request: HttpRequest) -> bool:
    """Under any server but `serve`, pages only poll."""
    return _LISTENER in request.META.get("asgi.scope", ())


def hand_over(request: HttpRequest, user_id: int) -> None:
    """The view's own answer is sent only if there is no room for a stream."""
    if can_stream(request):
        request.META["asgi.scope"][_LISTENER] = user_id


class _News(asyncio.Event):
    def __init__(self) -> None:
        super().__init__()
        self.campaigns: set[str] = set()


class Streams:
    def __init__(self, pages: Application, has_room: Callable[[], bool]) -> None:
        self._pages, self._has_room = pages, has_room
        self._tabs: dict[int, set[_News]] = defaultdict(set)
        self._watch = StampWatch()
        self._stopping = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            self._start()
        scope[_LISTENER] = None

        async def send_unless_handed_over(message: Message) -> None:
            if message["type"] == "http.response.start" and not self._admits(scope[_LISTENER]):
                scope[_LISTENER] = None
            if not scope[_LISTENER]:
                await send(message)

        await self._pages(scope, receive, send_unless_handed_over)
        if user_id := scope[_LISTENER]:
            await self._stream(user_id, receive, send)

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(
            target=self._watch.run,
            args=[lambda moves: loop.call_soon_threadsafe(self._wake, moves)],
            daemon=True,
        ).start()
        # Granian says nothing of stopping until every answer has ended, which a stream never would.
        granians = signal.getsignal(signal.SIGTERM)

        def stop(number: int, frame: FrameType | None) -> None:
            self._stopping = True
            everyone: Moves = {user: set() for user in self._tabs}
            loop.call_soon_threadsafe(self._wake, everyone)
            if callable(granians):
                granians(number, frame)

        signal.signal(signal.SIGTERM, stop)

    def _admits(self, user_id: int | None) -> bool:
        if user_id is None or not self._has_room():
            return False
        return len(self._tabs.get(user_id, ())) < MOST_FOR_ONE_USER

    def _wake(self, moves: Moves) -> None:
        for user_id in moves.keys() & self._tabs.keys():
            for news in self._tabs[user_id]:
                news.campaigns |= moves[user_id]
                news.set()

    async def _stream(self, user_id: int, receive: Receive, send: Send) -> None:
        news = _News()
        news.set()  # Something may have happened since the page was drawn.
        self._tabs[user_id].add(news)
        self._watch.wanted.set()
        tasks = [asyncio.create_task(self._tell(news, send)), asyncio.create_task(_gone(receive))]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            self._forget(user_id, news)

    async def _tell(self, news: _News, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        login_checked_until = time.monotonic() + _SECONDS_ON_ONE_LOGIN
        goes_on = True
        while goes_on:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_OF_QUIET):
                    await news.wait()
            moved = news.is_set()
            news.clear()
            goes_on = not (self._stopping or (moved and time.monotonic() > login_checked_until))
            words = ["moved", *sorted(news.campaigns)] if moved else ["quiet"]
            news.campaigns = set()
            body = f"data: {' '.join(words)}\n\n".encode()
            await send({"type": "http.response.body", "body": body, "more_body": goes_on})

    def _forget(self, user_id: int, news: _News) -> None:
        self._tabs[user_id].remove(news)
        if not self._tabs[user_id]:
            del self._tabs[user_id]
        if not self._tabs:
            self._watch.wanted.clear()


async def _gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
