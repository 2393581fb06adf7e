import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.test import override_settings

from campaign.discord import endpoint
from campaign.notices import sending
from campaign.notices.discord import client
from campaign.notices.discord.courier import DiscordCourier
from campaign.notices.discord.direct import DirectMessageCourier
from campaign.play import actions
from tests.discord import people
from tests.discord.limits import check_message

SITE = "https://frayed.example"


class Handler(BaseHTTPRequestHandler):
    def read(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        by_bot = not re.search("/webhooks/|/interactions/", self.path)
        assert self.headers["Authorization"] == (f"Bot {people.BOT_TOKEN}" if by_bot else None)
        if "content" in body:
            check_message(body)
        return body

    def do_POST(self):
        body = self.read()
        self.server.requests.append((self.path, body))
        number = str(len(self.server.requests))
        if "content" in body and not self.server.answers:
            self.server.channel[number] = body["content"]
            self.server.messages[number] = body
        self.answer(200, json.dumps({"id": body.get("recipient_id", number)}))

    def do_PUT(self):
        self.server.requests.append((self.path, self.read()))
        self.answer(200, "[]")

    def do_PATCH(self):
        if self.path.endswith("@original"):
            self.server.revisions.append((self.path, self.read()))
            return self.answer(200, "{}")
        return self.revise(self.read(), 200, "{}")

    def do_DELETE(self):
        self.revise(None, 204, "")

    def revise(self, body, *success):
        self.server.revisions.append((self.path, body))
        number, channel = re.search(r"/messages/(\d+)", self.path)[1], self.server.channel
        if number not in channel:
            return self.answer(404, '{"message": "Unknown Message", "code": 10008}')
        if body and not self.server.answers:
            channel[number] = body["content"]
            self.server.messages[number] = body
        elif not self.server.answers:
            del channel[number]
        return self.answer(*success)

    def answer(self, status, content):
        answers = self.server.answers
        status, headers, content = answers.pop(0) if answers else (status, {}, content)
        if status is None:
            return
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content.encode())

    def log_message(self, *args):
        pass


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.revisions, self.answers, self.channel = [], [], [], {}
        self.messages = {}
        self.courier, self.direct = DiscordCourier(), DirectMessageCourier()

    def will_answer(self, status, headers=None, content="{}"):
        """With no status, it hangs up."""
        self.answers.append((status, headers or {}, content))

    def drain(self):
        """Run the sender until it has nothing that is due, and give the bodies that it sent."""
        before = len(self.requests)
        while sending.make_round(self.courier):
            pass
        return [body for _, body in self.requests[before:]]

    def shown(self):
        """All that the channel holds once the sender has run."""
        self.drain()
        return list(self.channel.values())

    def newest(self):
        """The last message that was posted, as it stands once the sender has run."""
        self.drain()
        return self.messages[list(self.channel)[-1]]

    def direct_messages(self):
        """Those that go now, each with its recipient's id."""
        before = len(self.requests)
        self.direct.gather()
        while sending.make_round(self.direct):
            pass
        sent = self.requests[before:]
        return [(path.split("/")[-2], body) for path, body in sent if "content" in body]

    def contents(self):
        return [body["content"] for body in self.drain()]


@pytest.fixture(scope="package")
def server():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        # Without an address, the courier would look for the owner's in the database.
        with override_settings(PUBLIC_URL=SITE):
            mock = MockDiscord()
            http = mock.courier.http
        with mock, http:
            patch.setattr(client, "API", f"{mock.url}/api/v10")
            threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
            yield mock
            mock.shutdown()


@pytest.fixture(autouse=True)
def discord(server, settings, monkeypatch):
    """Every test here has it, so none can reach the real Discord."""
    settings.PUBLIC_URL = SITE
    server.requests, server.revisions, server.answers, server.channel = [], [], [], {}
    server.messages = {}
    monkeypatch.setattr(endpoint, "SECONDS_BEFORE_DEFERRING", 600)  # However slow the machine.
    return server


@pytest.fixture
def table(cast):
    """The GM, Ann and Bob, linked, in the campaign's bound channel."""
    people.set_up_application()
    people.bind(cast)
    return [people.linked(user) for user in (cast.gm, cast.ann, cast.bob)]


@pytest.fixture
def dice(monkeypatch):
    """The faces that the site will roll. After them, every die shows its lowest."""
    faces = []

    class Loaded:
        def choice(self, possible):
            return faces.pop(0) if faces else possible[0]

    monkeypatch.setattr(actions, "SystemRandom", Loaded)
    return faces
