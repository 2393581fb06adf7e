"""Editing or deleting a post when what it told is reworded, hidden, undone or struck."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from campaign.models import Campaign, DiscordMessage, DiscordPost, DiscordWebhook, Event
from campaign.notices.discord import posts
from campaign.notices.discord.channels import bots_channel
from campaign.notices.discord.message import Message
from campaign.play.ledger import events_recorded

REVISION = DiscordPost.Kind.REVISION


class Revision(NamedTuple):
    sent: DiscordMessage
    message: Message | None
    """None deletes it."""


@receiver(post_save, sender=Event)
def queue_for_change(instance: Event, created: bool, **kwargs: Any) -> None:
    if not created:
        _queue(instance.campaign_id, [instance])


@receiver(events_recorded)
def queue_for_reversals(campaign: Campaign, events: Sequence[Event], **kwargs: Any) -> None:
    reversals = (
        each for each in events if each.kind == Event.Kind.UNDO or each.action == Event.STRIKE
    )
    if taken_back := [each.about for each in reversals if each.about]:
        _queue(campaign.id, taken_back)


def queue_for_answers(webhook: DiscordWebhook, events: Sequence[Event]) -> None:
    """The bot's post of a request to roll shows who has answered, and what came of it."""
    requests = Q(submission__in={each.led_from_id for each in events if each.led_from_id})
    for event in events:
        if event.action in ("cancel_prompt", "lapse"):
            for change in event.changes:
                if change["kind"] == "prompt":
                    requests |= Q(changes__icontains=change["id"])
    asked = Event.objects.filter(requests, campaign=webhook.campaign_id, action=Event.REQUEST)
    _revise(webhook, Q(event__submission__in=asked.values("submission")))


def compose(post: DiscordPost) -> Revision | None:
    """The post is written afresh, so it keeps only what an onlooker can see now."""
    sent = post.webhook.messages.filter(event=post.event_id).first()
    if sent is None:
        return None
    original = DiscordPost(webhook=post.webhook, kind=sent.kind, event=sent.event)
    is_in_play = bool(sent.channel) and sent.channel == bots_channel(post.webhook.campaign_id)
    message = posts.compose(original, by_bot=is_in_play)
    return None if message and message.digest == sent.digest else Revision(sent, message)


@transaction.atomic
def note_posted(post: DiscordPost, message: Message, channel: str, number: str) -> None:
    # The channel may have been disconnected while the post was on its way.
    if post.event_id and DiscordWebhook.objects.select_for_update().filter(id=post.webhook_id):
        post.webhook.messages.create(
            kind=post.kind,
            event_id=post.event_id,
            channel=channel,
            number=number,
            digest=message.digest,
        )


def note_revised(revision: Revision) -> None:
    sent = DiscordMessage.objects.filter(id=revision.sent.id)
    if revision.message:
        sent.update(digest=revision.message.digest)
    else:
        sent.delete()


def _queue(campaign_id: UUID, changed: Sequence[Event]) -> None:
    webhook = DiscordWebhook.objects.filter(campaign=campaign_id, gone=False).first()
    if webhook is None:
        return
    submissions = {each.submission_id for each in changed}
    scenes = Event.objects.filter(Q(submission__in=submissions) | Q(led_from__in=submissions))
    # A reply's post quotes what it answers, and a summary has its game session's key moments.
    quoting = Event.objects.filter(Q(id__in=scenes) | Q(about__in=scenes) | Q(follows__in=scenes))
    affected = Q(event__submission__in=quoting.values("submission")) | Q(
        kind=DiscordPost.Kind.SUMMARY, event__session__in={each.session for each in changed}
    )
    _revise(webhook, affected)
    if bots_channel(campaign_id):
        queue_for_answers(webhook, changed)


def _revise(webhook: DiscordWebhook, affected: Q) -> None:
    # A post that is still in the outbox may be on its way already, with the old words.
    told = {
        *webhook.outbox.exclude(kind=REVISION).filter(affected).values_list("event", flat=True),
        *webhook.messages.filter(affected).values_list("event", flat=True),
    }
    webhook.outbox.filter(kind=REVISION, event__in=told).delete()
    DiscordPost.objects.bulk_create(
        DiscordPost(webhook=webhook, kind=REVISION, event_id=id) for id in told
    )
