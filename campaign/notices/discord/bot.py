"""What the site's own Discord application sends: messages, its commands, and late replies."""

from collections.abc import Sequence
from urllib.parse import quote, urlencode

import httpx

from campaign.notices.courier import Answer, Verdict
from campaign.notices.discord import client
from campaign.notices.discord.components import Json
from campaign.notices.discord.message import Message
from campaign.serving import site_settings

_VIEW_CHANNEL, _SEND_MESSAGES, _SEND_MESSAGES_IN_THREADS = 1 << 10, 1 << 11, 1 << 38
_UNKNOWN_CHANNEL = 10003
# Discord bans an address that is refused too often.
_BAD_TOKEN = Answer(
    Verdict.REJECTED,
    "Discord refused the bot's token. The site's owner can give a new one.",
    pause=60,
    pauses_all=True,
)
_NOT_ALLOWED = Answer(
    Verdict.REJECTED,
    "The bot may not post there. Add it to the server, and let it view the channel and send "
    "messages.",
)
_EXPLAINED = {
    _UNKNOWN_CHANNEL: Answer(Verdict.GONE, "The channel or thread was deleted."),
    50001: _NOT_ALLOWED,
    50013: _NOT_ALLOWED,
    **dict.fromkeys(
        (50007, 50278),
        Answer(
            Verdict.GONE,
            "Discord would not deliver a direct message. Allow them from the members of the "
            "server, in its Privacy Settings.",
        ),
    ),
}


def invitation_url(application_id: str) -> str:
    """Adds the application to a server, with no right but to post."""
    query = {
        "client_id": application_id,
        "scope": "bot applications.commands",
        "permissions": _VIEW_CHANNEL | _SEND_MESSAGES | _SEND_MESSAGES_IN_THREADS,
    }
    return f"https://discord.com/oauth2/authorize?{urlencode(query)}"


def send(http: httpx.Client, channel: str, message: Message) -> tuple[Answer, str]:
    """Gives the new message's id too, if there is one."""
    response = _request(http, "POST", f"/channels/{channel}/messages", _body(message))
    return _understand(response), client.id_in(response)


def revise(http: httpx.Client, channel: str, number: str, message: Message | None) -> Answer:
    """Edit a message, or with nothing to put in its place, delete it."""
    path = f"/channels/{channel}/messages/{number}"
    response = _request(http, "PATCH" if message else "DELETE", path, message and _body(message))
    if client.error_code(response) in (client.UNKNOWN_MESSAGE, _UNKNOWN_CHANNEL):
        return Answer(Verdict.DELIVERED)
    return _understand(response)


def open_direct_channel(http: httpx.Client, user_number: str) -> tuple[Answer, str]:
    response = _request(http, "POST", "/users/@me/channels", {"recipient_id": user_number})
    return _understand(response), client.id_in(response)


def register(http: httpx.Client, application_id: str, commands: Sequence[Json]) -> Answer:
    """Register the application's commands, in place of all that it had."""
    response = _request(http, "PUT", f"/applications/{application_id}/commands", commands)
    if response is not None and response.status_code in (403, 404):
        return Answer(Verdict.REJECTED, "The application ID and the bot's token do not match.")
    return _understand(response)


def respond(http: httpx.Client, interaction_id: str, token: str, response: Json) -> bool:
    """Apart from the interaction's own request. It needs no bot, and reads no row."""
    path = f"/interactions/{interaction_id}/{quote(token, safe='')}/callback"
    answer = client.request(http, "POST", path, json=response)
    return answer is not None and answer.is_success


def complete(http: httpx.Client, application_id: str, token: str, message: Message) -> Answer:
    """Put the words into a reply that was deferred."""
    path = f"/webhooks/{application_id}/{quote(token, safe='')}/messages/@original"
    return _understand(client.request(http, "PATCH", path, json=_body(message)))


def _body(message: Message) -> Json:
    """An edit keeps the old buttons unless it says that there are none."""
    return message.body | {"components": message.components}


def _request(http: httpx.Client, method: str, path: str, body: object) -> httpx.Response | None:
    token = site_settings.discord_application().bot_token
    if not token:
        return httpx.Response(httpx.codes.UNAUTHORIZED)
    return client.request(http, method, path, json=body, headers={"Authorization": f"Bot {token}"})


def _understand(response: httpx.Response | None) -> Answer:
    if response is not None and response.status_code == httpx.codes.UNAUTHORIZED:
        return _BAD_TOKEN
    return _EXPLAINED.get(client.error_code(response)) or client.understand(response)
