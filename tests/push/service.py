"""A push service on loopback, and a browser's keys, with which another library decrypts."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from campaign.models import Push, PushSubscription
from campaign.notices import sending
from campaign.notices.push.courier import PushCourier
from tests.cast import Browserless


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Phone:
    def __init__(self):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.path = f"/fcm/send/{os.urandom(8).hex()}"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": f"https://fcm.googleapis.com{self.path}",
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.secret),
        }

    def subscribe(self, client):
        self.client = client
        assert client.post(reverse("push_on"), self.subscription).status_code == 204
        return self

    def decrypt(self, push):
        return http_ece.decrypt(push.body, private_key=self.key, auth_secret=self.secret).decode()

    def read(self, pushes):
        return [json.loads(self.decrypt(each)) for each in pushes if each.path == self.path]


def phone_of(user):
    return Phone().subscribe(Browserless(user))


def push_in_words(user):
    """What they would be sent now, on a device that had been told nothing."""
    phone_of(user)
    device = PushSubscription.objects.get(user=user)
    device.told = []
    composed = PushCourier().compose(Push(subscription=device))
    return str(composed.notification) if composed else ""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.received.append(Received(self.path, headers, body))
        self.send_response(self.server.status)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class _ToLoopback(httpx.HTTPTransport):
    """Whatever a request's address, it goes to the stand-in, with its Host header unchanged."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    def handle_request(self, request):
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return super().handle_request(request)


class Service(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.status, self.headers = [], 201, {}
        self.courier = PushCourier()
        self.courier.http = httpx.Client(transport=_ToLoopback(self.server_port))

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *args):
        self.courier.http.close()
        self.shutdown()
        self.server_close()

    def drain(self):
        """Gives the pushes that a turn of the sender brings."""
        before = len(self.received)
        self.courier.gather()
        while sending.make_round(self.courier):
            pass
        return self.received[before:]
