"""People in Discord, who type commands and press what they are shown, through signed requests."""

import json
from itertools import count

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client
from django.utils import timezone

from campaign.models import DiscordPost
from campaign.play import discord_access
from campaign.serving import site_settings
from tests.discord.limits import check_callback

APPLICATION_ID, BOT_TOKEN, CHANNEL = "900000000000000009", "mock.bot.token", "700000000000000007"
KEY = Ed25519PrivateKey.generate()
PUBLIC_KEY = KEY.public_key().public_bytes_raw().hex()
PATH = "/discord/interactions"
EPHEMERAL = 64

_ids = count(10**19)


def set_up_application(token=BOT_TOKEN):
    site_settings.change(
        discord_application_id=APPLICATION_ID,
        discord_public_key=PUBLIC_KEY,
        discord_bot_token=token,
    )


def bind(cast, channel=CHANNEL):
    """With the greeting out of the way."""
    discord_access.bind(discord_access.issue_code(cast.viewer()), channel, "table")
    DiscordPost.objects.filter(kind=DiscordPost.Kind.GREETING).delete()


def linked(user, **more):
    person = Person(user.username.lower(), **more)
    discord_access.link(user, discord_access.DiscordUser(person.number, person.name))
    return person


def signed(payload, *, age=0, key=KEY):
    body, timestamp = json.dumps(payload).encode(), str(int(timezone.now().timestamp()) - age)
    signature = key.sign(timestamp.encode() + body).hex()
    return body, {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}


def post(body, headers):
    return Client(enforce_csrf_checks=True).post(PATH, body, "application/json", headers=headers)


def options_of(message):
    """By label: each button's and each menu's option's data, as Discord would send it."""
    found = {}
    for part in (part for row in message.get("components", ()) for part in row["components"]):
        for each in part.get("options", [part]):
            values = {"values": [each["value"]]} if "value" in each else {}
            found[each["label"]] = {"custom_id": part["custom_id"], **values}
    return found


class Person:
    def __init__(self, name, channel=CHANNEL, post=post):
        """With no channel, they are in a direct message."""
        self.name, self.channel, self.post = name, channel, post
        self.number = str(10**17 + int.from_bytes(name.encode()[:6]))
        self.message = self.form = None

    @property
    def text(self):
        return self.message["content"].replace("\\", "")

    @property
    def options(self):
        return list(options_of(self.message))

    def payload(self, type, data, **more):
        user = {"id": self.number, "username": self.name, "global_name": self.name.title()}
        where = {"user": user, "channel_id": "1"}
        if self.channel:
            where = {"guild_id": "8", "channel_id": self.channel, "member": {"user": user}}
        return {"id": str(next(_ids)), "type": type, "token": "t", "data": data, **where, **more}

    def send(self, payload):
        response = self.post(*signed(payload))
        assert response.status_code == 200
        self.last, self.reply, self.form = payload, response.json(), None
        check_callback(self.reply)
        data = self.reply["data"]
        if self.reply["type"] == 9:
            self.form = data
        elif self.reply["type"] == 4:
            assert data["flags"] & EPHEMERAL
            self.message = data
        elif self.reply["type"] == 7:
            self.message = data | {"flags": payload["message"]["flags"]}
        return self

    def command(self, name, /, **arguments):
        options = [{"name": k.replace("_", "-"), "value": v} for k, v in arguments.items()]
        return self.send(self.payload(2, {"name": name, "options": options}))

    def suggestions(self, name, argument, typed):
        options = [{"name": argument, "value": typed, "focused": True}]
        self.send(self.payload(4, {"name": name, "options": options}))
        return {each["name"]: each["value"] for each in self.reply["data"]["choices"]}

    def press(self, label, on=None):
        """The first whose label has those words, on a message or on their own last reply."""
        self.pressed = {"flags": (on or self.message)["flags"]}
        options = options_of(on or self.message)
        found = [label] if label in options else [each for each in options if label in each]
        assert found, (label, list(options), (on or self.message)["content"])
        return self.send(self.payload(3, options[found[0]], message=self.pressed))

    def fill_in(self, **given):
        filled = filled_in(self.form["components"], given)
        boxes = [{"type": 18, "component": each} for each in filled]
        on = {"message": self.pressed} if self.last["type"] == 3 else {}
        data = {"custom_id": self.form["custom_id"], "components": boxes}
        return self.send(self.payload(5, data, **on))


def filled_in(labels, given):
    """A menu is given by its option's label. Other required boxes get the first that fits."""
    assert set(given) <= {each["component"]["custom_id"] for each in labels}
    for label in labels:
        box = label["component"]
        wanted = given.get(box["custom_id"])
        if box["type"] == 4:
            filled = {"value": wanted or (_example(label) if box["required"] else "")}
        else:
            chosen = [
                e for e in box["options"] if (wanted in e["label"] if wanted else e["default"])
            ]
            assert chosen or not wanted
            chosen = chosen or box["options"] * box["required"]
            filled = {"values": [each["value"] for each in chosen[:1]]}
        yield {"custom_id": box["custom_id"], **filled}


def _example(label):
    words = label.get("description", "").split()
    return words[1].replace("−", "-") if words[:1] == ["From"] else "Something"
