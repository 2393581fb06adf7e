"""The push services' side: which addresses are theirs, the site's key, and what an answer means."""

import re
from typing import NamedTuple

import httpx
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.crypto import salted_hmac
from webpush import WebPush
from webpush.types import WebPushSubscription
from webpush.vapid import VAPID

from campaign.models import PushSubscription
from campaign.notices.courier import Answer, Verdict

TIMEOUT_SECONDS = 10
KEPT_SECONDS = 12 * 60 * 60
"""How long a service holds a push for a phone that is switched off."""

# Those of Chrome, Chromium, Firefox, Edge and Safari. Any member can submit an address, and could
# otherwise have the site post to a machine on its own network.
_ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|(?!xn--)[a-z0-9-]{1,63}\.(notify\.windows|push\.apple)\.com)/[!-~]{1,1900}"
)
_USUAL_PAUSE = 60


class Notification(NamedTuple):
    """What the service worker shows."""

    title: str
    body: str
    path: str
    tag: str
    """A notification replaces any other with its tag, so one that is sent twice shows once."""
    urgent: bool


def is_a_push_service(endpoint: str) -> bool:
    return bool(_ENDPOINT.fullmatch(endpoint))


def public_key() -> str:
    """A browser subscribes with it, and its push service then accepts only what the site signs."""
    return str(VAPID.get_application_server_key(_private_key().public_key()))


def connect() -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False)


def send(http: httpx.Client, to: PushSubscription, notification: Notification) -> Answer:
    if not is_a_push_service(to.endpoint):
        return Answer(Verdict.GONE)
    subscription = {"endpoint": to.endpoint, "keys": {"auth": to.auth, "p256dh": to.p256dh}}
    message = _signer(to.site_host).get(
        notification._asdict(), WebPushSubscription.model_validate(subscription)
    )
    headers = {name: str(value) for name, value in message.headers.items()} | {
        "content-type": "application/octet-stream",
        # A phone that is saving its battery wakes only for a high one.
        "urgency": "high" if notification.urgent else "normal",
    }
    try:
        return _understand(http.post(to.endpoint, content=message.encrypted, headers=headers))
    except httpx.HTTPError:
        return Answer(Verdict.UNAVAILABLE, "The push service could not be reached.")


def _understand(response: httpx.Response) -> Answer:
    if response.is_success:
        return Answer(Verdict.DELIVERED)
    if response.status_code in (404, 410):
        return Answer(Verdict.GONE)
    if response.status_code == 429:
        asked = response.headers.get("Retry-After", "")
        pause = int(asked) if re.fullmatch("[0-9]{1,5}", asked) else _USUAL_PAUSE
        return Answer(Verdict.RATE_LIMITED, pause=max(pause, 1))
    verdict = Verdict.UNAVAILABLE if response.is_server_error else Verdict.REJECTED
    return Answer(verdict, f"The push service answered {response.status_code}.")


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Made from the secret key, so that a host has nothing to set up or keep."""
    digest = salted_hmac("frayed.push", "key", algorithm="sha256").digest()
    # Any number of 31 bytes is below the curve's order.
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def _signer(site_host: str) -> WebPush:
    """A new one for each push, since it keeps the settings of its last call."""
    key, pem = _private_key(), serialization.Encoding.PEM
    return WebPush(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
        key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo),
        # Apple refuses a contact at a made-up domain.
        subscriber=f"frayed@{site_host}",
        ttl=KEPT_SECONDS,
    )
