"""Discord as a way of sending."""

from functools import cached_property

import httpx
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import DiscordPost, DiscordWebhook
from campaign.notices.courier import Answer, Courier, Verdict
from campaign.notices.discord import client, posts, revisions
from campaign.notices.discord.message import Message
from campaign.notices.discord.revisions import REVISION, Revision

FAILURES_KEPT = 10


class DiscordCourier(Courier[DiscordWebhook, DiscordPost, Message | Revision]):
    name = "Discord"
    destination_field = "webhook"

    @cached_property
    def http(self) -> httpx.Client:
        return client.connect()

    def destinations(self) -> QuerySet[DiscordWebhook]:
        return DiscordWebhook.objects.filter(gone=False)

    def due(self) -> QuerySet[DiscordPost]:
        return DiscordPost.objects.select_related("webhook__campaign")

    def compose(self, item: DiscordPost) -> Message | Revision | None:
        return revisions.compose(item) if item.kind == REVISION else posts.compose(item)

    def send(self, item: DiscordPost, words: Message | Revision) -> Answer:
        if isinstance(words, Revision):
            return client.revise(self.http, item.webhook, words.sent.number, words.message)
        answer, number = client.send(self.http, item.webhook, words)
        if number:
            revisions.note_posted(item, words, number)
        return answer

    def delivered(self, item: DiscordPost, words: Message | Revision) -> None:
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
            _report(webhook, f"{problem} Nothing is posted until you paste a new address.")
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
