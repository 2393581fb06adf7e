"""Uploads that stall and downloads that pause keep nobody else waiting."""

import asyncio
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.urls import reverse

from campaign.serving import lanes, long_work

EXPORT = reverse("export", args=[uuid4()])


def test_pages_are_answered_while_uploads_stall(serve_the_cast, cast):
    server = serve_the_cast()
    address = urlsplit(server.url)
    head = (
        "POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n"
        f"Cookie: csrftoken={'t' * 32}\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\n"
    )
    with ExitStack() as stalled, server.visitor(cast.ann) as ann:
        for sent in (10, 2 * lanes.SMALL_BODY) * (lanes.THREADS_FOR_PAGES + 2):
            phone = stalled.enter_context(socket.create_connection(("127.0.0.1", address.port)))
            phone.sendall(head.encode() + b"x" * sent)
        for _ in range(5):
            assert ann.get("/healthz", timeout=30).text == "ok\n"
        assert "Akra" in ann.get(cast.url("campaign")).text


class Site:
    """Reads the whole body, and answers a download with 20 MB."""

    def __init__(self):
        self.lanes, self.read, self.made = lanes.Lanes(self), [], 0

    def __call__(self, environ, start_response):
        self.read.append(environ["wsgi.input"].read())
        start_response("200 OK", [])
        return long_work.streamed(self.parts()) if environ["PATH_INFO"] == EXPORT else [b"A page"]

    def parts(self):
        for _ in range(200):
            self.made += 100_000
            yield bytes(100_000)

    async def ask(self, path, *, stalls_after=None, pauses=False):
        scope = {"type": "http", "method": "POST", "path": path}
        scope |= {"query_string": b"", "http_version": "1.1"}
        body = [{"type": "http.request", "body": stalls_after or b"", "more_body": stalls_after}]
        heard = []

        async def receive():
            return body.pop() if body else await asyncio.Future()

        async def send(message):
            heard.append(message.get("status") or message["body"])
            if pauses:
                await asyncio.Future()

        await self.lanes(scope, receive, send)
        return heard


def test_a_stalled_upload_is_given_up_and_its_half_is_never_taken_for_the_whole(monkeypatch):
    monkeypatch.setattr(lanes, "SECONDS_FOR_A_STALLED_UPLOAD", 0.01)
    site = Site()
    assert asyncio.run(site.ask("/", stalls_after=b"name=A")) == [408, b""]
    with pytest.raises(ConnectionResetError):
        asyncio.run(site.ask("/", stalls_after=bytes(2 * lanes.SMALL_BODY)))
    assert site.read == []


def test_paused_downloads_hold_little_memory_and_no_page_and_are_given_up(monkeypatch):
    monkeypatch.setattr(lanes, "SECONDS_FOR_A_PAUSED_DOWNLOAD", 2)
    site, many = Site(), lanes.THREADS_FOR_PAGES

    async def meanwhile():
        paused = [asyncio.create_task(site.ask(EXPORT, pauses=True)) for _ in range(many)]
        while len(site.read) < many:
            await asyncio.sleep(0.01)
        assert await site.ask("/") == [200, b"A page", b""]
        assert site.made <= many * 1_000_000
        # Without its last piece, a browser knows that the file is not whole.
        assert await asyncio.gather(*paused) == [[200]] * many

    asyncio.run(meanwhile())
