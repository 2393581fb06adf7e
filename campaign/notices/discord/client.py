"""Discord's side: what a webhook's address looks like, and what an answer means."""

import logging
import re
from typing import Any

import httpx
from django.utils.encoding import iri_to_uri
from pydantic import BaseModel, Field, FiniteFloat, TypeAdapter, ValidationError

from campaign import __version__
from campaign.models import DiscordWebhook
from campaign.notices.courier import Answer, Verdict
from campaign.notices.discord.message import Message
from campaign.serving.public_url import absolute_url

# A pasted address has no version, which means an old one that counts its waits in milliseconds.
API = "https://discord.com/api/v10"
TIMEOUT_SECONDS = 10

_ADDRESS = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(?P<number>\d{1,20})/(?P<token>[\w-]{1,200})/?"
    r"(?:[?&](?:thread_id=(?P<thread>\d{1,20})|(?:wait|with_components)=(?i:true|false)))*",
    re.ASCII,
)
UNKNOWN_MESSAGE = 10008
_UNREACHABLE = Answer(Verdict.UNAVAILABLE, "Discord could not be reached.")
_USUAL_PAUSE = 5.0
_LONGEST_PAUSE = 24 * 60 * 60.0
_SECONDS = TypeAdapter(FiniteFloat)

# httpx logs each request's address, and a webhook's address is its password.
logging.getLogger("httpx").setLevel(logging.WARNING)


class _Posted(BaseModel):
    id: str = Field(pattern=r"^[0-9]{1,20}$")


class _RateLimit(BaseModel):
    retry_after: FiniteFloat


class _Error(BaseModel):
    code: int


# By Discord's JSON error code, which says more than the status: a 404 may be only the thread's.
_EXPLAINED = {
    10003: Answer(
        Verdict.GONE,
        "The thread or channel was deleted, or the ID after ?thread_id= is wrong. "
        "Use another thread's ID, or leave that part out to post in the channel.",
    ),
    160005: Answer(
        Verdict.REJECTED, "The thread is locked. Unlock it in Discord, and later posts will arrive."
    ),
    200000: Answer(Verdict.REJECTED, "The Discord server's AutoMod blocked a post's words."),
    220001: Answer(
        Verdict.GONE,
        "That is a forum channel, which takes messages only inside one of its posts. "
        "Make a post there, copy its ID, and add ?thread_id=ID to the webhook's address.",
    ),
}


def parts_of(address: str) -> dict[str, str] | None:
    """The fields of a `DiscordWebhook`, if this is the address of one."""
    match = _ADDRESS.fullmatch(address)
    return match.groupdict("") if match else None


def user_agent() -> str:
    return f"DiscordBot ({iri_to_uri(absolute_url(None, '/'))}, {__version__})"


def connect(agent: str = "") -> httpx.Client:
    """A thread that may not use the database gives the `user_agent` that it was handed."""
    return httpx.Client(
        headers={"User-Agent": agent or user_agent()},
        timeout=TIMEOUT_SECONDS,
        follow_redirects=False,
    )


def send(http: httpx.Client, webhook: DiscordWebhook, message: Message) -> tuple[Answer, str]:
    """Gives the new message's id too, if there is one."""
    # Without `wait`, Discord gives no id, and reports no error for a message that it did not save.
    response = _request(http, "POST", webhook, "", message, wait="true")
    return understand(response), id_in(response)


def revise(
    http: httpx.Client, webhook: DiscordWebhook, number: str, message: Message | None
) -> Answer:
    """Edit a message, or with nothing to put in its place, delete it."""
    method = "PATCH" if message else "DELETE"
    response = _request(http, method, webhook, f"/messages/{number}", message)
    if error_code(response) == UNKNOWN_MESSAGE:  # Someone has deleted it in Discord.
        return Answer(Verdict.DELIVERED)
    return understand(response)


def _request(
    http: httpx.Client,
    method: str,
    webhook: DiscordWebhook,
    path: str,
    message: Message | None,
    **query: str,
) -> httpx.Response | None:
    if webhook.thread:
        query["thread_id"] = webhook.thread
    path = f"/webhooks/{webhook.number}/{webhook.token}{path}"
    return request(http, method, path, params=query, json=message and message.body)


def request(http: httpx.Client, method: str, path: str, **more: Any) -> httpx.Response | None:
    """Nothing, if Discord could not be reached."""
    try:
        return http.request(method, f"{API}{path}", **more)
    except httpx.HTTPError:
        return None


def id_in(response: httpx.Response | None) -> str:
    try:
        return _Posted.model_validate_json(response.content).id if response else ""
    except ValidationError:
        return ""


def understand(response: httpx.Response | None) -> Answer:
    if response is None:
        return _UNREACHABLE
    status, headers = response.status_code, response.headers
    if response.is_success:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        pause = _pause(headers.get("X-RateLimit-Reset-After")) if spent else 0
        return Answer(Verdict.DELIVERED, pause=pause)
    if status == httpx.codes.TOO_MANY_REQUESTS:
        everywhere = "X-RateLimit-Global" in headers
        return Answer(Verdict.RATE_LIMITED, pause=_retry_after(response), pauses_all=everywhere)
    code = error_code(response)
    if code in _EXPLAINED:
        return _EXPLAINED[code]
    if status in (httpx.codes.NOT_FOUND, httpx.codes.UNAUTHORIZED):
        return Answer(Verdict.GONE, "The webhook was deleted, or its address is wrong.")
    if response.is_server_error:
        return Answer(Verdict.UNAVAILABLE, f"Discord had trouble of its own (error {status}).")
    if response.is_redirect:
        return Answer(Verdict.REJECTED, "The answer was a redirect, which is never followed.")
    error = f"error {status}, code {code}" if code else f"error {status}"
    return Answer(Verdict.REJECTED, f"Discord refused a post ({error}).")


def error_code(response: httpx.Response | None) -> int:
    try:
        return _Error.model_validate_json(response.content).code if response else 0
    except ValidationError:
        return 0  # Discord's own code for an error of no particular kind.


def _retry_after(response: httpx.Response) -> float:
    try:
        return _pause(_RateLimit.model_validate_json(response.content).retry_after)
    except ValidationError:
        # The network in front of Discord answers with a web page.
        return _pause(response.headers.get("Retry-After"))


def _pause(seconds: object) -> float:
    try:
        return min(max(_SECONDS.validate_python(seconds), 0), _LONGEST_PAUSE)
    except ValidationError:
        return _USUAL_PAUSE
