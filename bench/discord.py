"""A member who types commands in Discord. The requests are signed, and nothing is sent out."""

import json
from secrets import randbelow
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client
from django.utils import timezone

from campaign.discord.interactions import Type
from campaign.models import Campaign, DiscordChannel, DiscordLink, User
from campaign.serving import site_settings

_KEY = Ed25519PrivateKey.generate()


class InDiscord:
    def __init__(self, user: User, campaign: Campaign) -> None:
        site_settings.change(
            discord_application_id=_new_id(),
            discord_public_key=_KEY.public_key().public_bytes_raw().hex(),
        )
        self.link = DiscordLink.objects.create(user=user, number=_new_id(), name=user.username)
        self.channel = DiscordChannel.objects.create(campaign=campaign, number=_new_id())

    def types(self, command: str, kind: Type = Type.COMMAND, **arguments: str) -> Any:
        options = [{"name": k, "value": v, "focused": k == "what"} for k, v in arguments.items()]
        body = json.dumps(
            {
                "id": _new_id(),
                "type": kind,
                "token": "unused",
                "guild_id": "1",
                "channel_id": self.channel.number,
                "member": {"user": {"id": self.link.number, "username": self.link.name}},
                "data": {"name": command, "options": options},
            }
        )
        now = str(int(timezone.now().timestamp()))
        signature = _KEY.sign((now + body).encode()).hex()
        headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": now}
        return Client().post("/discord/interactions", body, "application/json", headers=headers)


def _new_id() -> str:
    return str(randbelow(10**18))
