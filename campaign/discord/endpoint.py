"""The address to which Discord sends interactions."""

import logging
import threading
from contextlib import suppress
from datetime import timedelta

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from campaign.discord import replies, rolling
from campaign.discord.callers import STALE, Caller
from campaign.discord.commands import COMMANDS, PRESSES
from campaign.discord.interactions import EPHEMERAL, Interaction, Type
from campaign.discord.replies import Callback, Note, Reply, Suggestions, note
from campaign.models import DiscordInteraction
from campaign.notices.discord import bot, client
from campaign.notices.discord.message import Message, in_full, plain
from campaign.serving import site_settings
from mechanics.errors import Refused

OLDEST = timedelta(minutes=5)
SECONDS_BEFORE_DEFERRING = 1.5
"""Half of Discord's three seconds. The rest is for the way here and back."""

logger = logging.getLogger(__name__)


@login_not_required
@csrf_exempt
@require_POST
def interactions(request: HttpRequest) -> HttpResponse:
    application = site_settings.discord_application()
    if not _is_signed(request, application.public_key):
        return HttpResponse("The signature is wrong or too old.", "text/plain", status=401)
    try:
        interaction = Interaction.model_validate_json(request.body)
    except ValidationError:
        return HttpResponse("That is not an interaction.", "text/plain", status=400)
    if interaction.type is Type.PING:
        return JsonResponse({"type": Callback.PONG})
    if interaction.type is Type.AUTOCOMPLETE:
        return JsonResponse(replies.callback(interaction, _suggest(Caller(interaction))))
    with _Deferral(interaction) as deferral:
        reply = _answer(Caller(interaction))
    if not deferral.was_sent:
        return JsonResponse(replies.callback(interaction, reply))
    with client.connect() as http:
        answer = bot.complete(http, application.id, interaction.token, replies.message_in(reply))
    if answer.problem:
        logger.error("A late reply did not reach Discord. %s", answer.problem)
    return HttpResponse(status=202)


class _Deferral:
    """Tells Discord to wait, from a thread of its own, if the answer is not ready in time."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.was_sent = interaction, False
        self.timer = threading.Timer(SECONDS_BEFORE_DEFERRING, self._send, [client.user_agent()])

    def __enter__(self) -> "_Deferral":
        self.timer.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.timer.cancel()
        self.timer.join()

    def _send(self, user_agent: str) -> None:
        waiting = {"type": Callback.DEFERRED, "data": {"flags": EPHEMERAL}}
        with client.connect(user_agent) as http:
            self.was_sent = bot.respond(http, self.interaction.id, self.interaction.token, waiting)


def _is_signed(request: HttpRequest, public_key: str) -> bool:
    timestamp = request.headers.get("X-Signature-Timestamp", "")
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        signature = bytes.fromhex(request.headers.get("X-Signature-Ed25519", ""))
        key.verify(signature, timestamp.encode() + request.body)
        return abs(timezone.now().timestamp() - int(timestamp)) <= OLDEST.total_seconds()
    except (ValueError, InvalidSignature):
        return False


def _suggest(caller: Caller) -> Suggestions:
    with suppress(Refused, PermissionDenied):
        return rolling.suggest(caller)
    return Suggestions([])


def _answer(caller: Caller) -> Reply:
    if _is_repeated(caller.interaction):
        return note("That has been dealt with already.")
    try:
        with timezone.override(caller.link.user.time_zone if caller.link else None):
            return _run(caller)
    except (Refused, PermissionDenied) as refusal:
        return _refusal(caller.interaction, str(refusal))
    except Http404:
        return _refusal(caller.interaction, STALE)


def _run(caller: Caller) -> Reply:
    interaction = caller.interaction
    if interaction.type is Type.COMMAND:
        if interaction.data.name not in COMMANDS:
            raise Refused("This site does not have that command.")
        return COMMANDS[interaction.data.name].run(caller)
    verb, *arguments = interaction.pressed.split(":")
    if verb not in PRESSES:
        raise Refused(STALE)
    return PRESSES[verb](caller, *arguments[1:])


def _is_repeated(interaction: Interaction) -> bool:
    """An id is remembered for as long as its signature could be accepted."""
    DiscordInteraction.objects.filter(received_at__lt=timezone.now() - 2 * OLDEST).delete()
    return not DiscordInteraction.objects.get_or_create(number=interaction.id)[1]


def _refusal(interaction: Interaction, reason: str) -> Note:
    """Discord has closed the form by now, so what was typed in it is given back."""
    typed = [line for text in interaction.typed for line in in_full(text)]
    return Note(Message([plain(reason), *(["You wrote:", *typed] if typed else [])]))
