"""All that reaches Ann through Discord, for the paired campaigns. Nothing touches the network."""

import re
from unittest.mock import patch

import httpx
from django.utils import timezone

from campaign.discord import endpoint
from campaign.discord.forms import TOPICS
from campaign.models import DiscordLink, DiscordWebhook
from campaign.notices import sending
from campaign.notices.discord.courier import DiscordCourier
from campaign.notices.discord.direct import DirectMessageCourier
from tests.discord.people import bind, linked, options_of, set_up_application

_CHANGES_NOTHING = ("open:", "read:", "form:")
# Made from random ids, and from the interaction's own.
_TOKEN = re.compile(r"\b(?<!-)[0-9a-f]{10}\b|\d{20}")


class Overheard:
    def __init__(self, cast):
        set_up_application()
        bind(cast)
        self.ann, self.heard = linked(cast.ann), []
        DiscordLink.objects.update(direct_messages=True, not_before=timezone.now())
        DiscordWebhook.objects.update(**dict.fromkeys(TOPICS, True), not_before=timezone.now())
        self.couriers = [DiscordCourier(), DirectMessageCourier()]
        for courier in self.couriers:
            courier.http = httpx.Client(transport=httpx.MockTransport(self._take))

    def listen(self):
        for courier in self.couriers:
            courier.gather()
            while sending.make_round(courier):
                pass

    def in_words(self):
        self.listen()
        with patch.object(endpoint, "SECONDS_BEFORE_DEFERRING", 600):
            for name in ("waiting", "sheet"):
                self._look_through(self.ann.command(name).message)
            self.heard += [self.ann.suggestions("roll", each, "") for each in ("what", "character")]
            self.heard.append(self.ann.command("check", line="zeppelin").reply)
            self.heard.append(self.ann.command("roll", what="zeppelin Stealth").reply)
        return _TOKEN.sub("token", "\n".join(map(str, self.heard)))

    def _look_through(self, message):
        self.heard.append(message)
        for label, data in options_of(message).items():
            id = data.get("values", [data["custom_id"]])[0]
            if id.startswith(_CHANGES_NOTHING):
                if self.ann.press(label, message).form:
                    self.heard.append(self.ann.form)
                else:
                    shown = self.ann.message
                    self.heard.append(shown)
                    if more := [each for each in self.ann.options if each.endswith("…")]:
                        self.heard.append(self.ann.press(more[0], shown).reply)

    def _take(self, request):
        self.heard.append((request.method, request.url.path, request.content.decode()))
        return httpx.Response(200, json={"id": str(len(self.heard))})
