"""Discord as a way of sending."""

from functools import cached_property
from typing import NamedTuple

import httpx
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import DiscordPost, DiscordWebhook
from campaign.notices.courier import Answer, Courier, Verdict
from campaign.notices.discord import bot, client, posts, revisions
from campaign.notices.discord.channels import bots_channel
from campaign.notices.discord.message import Message
from campaign.notices.discord.revisions import REVISION, Revision

FAILURES_KEPT = 10


class NewPost(NamedTuple):
    message: Message
    channel: str
    """Where the bot is to post it. Without one, it goes through the webhook."""


class DiscordCourier(Courier[DiscordWebhook, DiscordPost, NewPost | Revision]):
    name = "Discord"
    destination_field = "webhook"

    @cached_property
    def http(self) -> httpx.Client:
        return client.connect()

    def destinations(self) -> QuerySet[DiscordWebhook]:
        return DiscordWebhook.objects.filter(gone=False)

    def due(self) -> QuerySet[DiscordPost]:
        return DiscordPost.objects.select_related("webhook__campaign")

    def compose(self, item: DiscordPost) -> NewPost | Revision | None:
        if item.kind == REVISION:
            return revisions.compose(item)
        channel = bots_channel(item.webhook.campaign_id)
        message = posts.compose(item, by_bot=bool(channel))
        return NewPost(message, channel) if message and (channel or item.webhook.number) else None

    def send(self, item: DiscordPost, words: NewPost | Revision) -> Answer:
        if isinstance(words, Revision):
            sent = words.sent
            if sent.channel:
                return bot.revise(self.http, sent.channel, sent.number, words.message)
            return client.revise(self.http, item.webhook, sent.number, words.message)
        if words.channel:
            answer, number = bot.send(self.http, words.channel, words.message)
        else:
            answer, number = client.send(self.http, item.webhook, words.message)
        if number:
            revisions.note_posted(item, words.message, words.channel, number)
        return answer

    def delivered(self, item: DiscordPost, words: NewPost | Revision) -> None:
        if isinstance(words, Revision):
            revisions.note_revised(words)
        item.webhook.delivered_at = timezone.now()
        item.webhook.save(update_fields=["delivered_at"])

    def failed(self, item: DiscordPost, answer: Answer, *, kept: bool) -> None:
        webhook, problem = item.webhook, answer.problem
        if answer.verdict is Verdict.GONE:
            webhook.outbox.all().delete()
            webhook.gone = True
            webhook.save(update_fields=["gone"])
            remedy = (
                "bind a channel" if bots_channel(webhook.campaign_id) else "paste a new address"
            )
            _report(webhook, f"{problem} Nothing is posted until you {remedy}.")
        elif item.kind == REVISION and answer.verdict is Verdict.REJECTED:
            _report(webhook, f"{problem} An outdated post could not be changed. Delete it there.")
        elif item.kind == REVISION and not kept:
            # The post may show what is private now, so no outage is too long to wait for.
            webhook.outbox.create(kind=REVISION, event_id=item.event_id)
        elif not kept:
            _report(webhook, f"{problem} The post was given up.")
        elif not item.attempts:
            _report(webhook, f"{problem} The post was kept, to be tried again.")


def _report(webhook: DiscordWebhook, reason: str) -> None:
    webhook.failures.create(reason=reason)
    webhook.failures.exclude(id__in=webhook.failures.values("id")[:FAILURES_KEPT]).delete()
