"""Which way a campaign's posts go: by the bot to its bound channel, or else through its webhook."""

from collections.abc import Set
from uuid import UUID

from django.db.models import Q

from campaign.models import Campaign, DiscordChannel, DiscordWebhook, Event
from campaign.serving import site_settings


def bots_channel(campaign_id: UUID) -> str:
    """The number of the channel in which the bot posts, or nothing if it does not."""
    channel = DiscordChannel.objects.filter(campaign=campaign_id).first()
    return channel.number if channel and site_settings.discord_application().bot_token else ""


def working_webhook(campaign: Campaign) -> DiscordWebhook | None:
    webhook = DiscordWebhook.objects.filter(campaign=campaign, gone=False).first()
    return webhook if webhook and (webhook.number or bots_channel(campaign.id)) else None


def posted_submissions(webhook: DiscordWebhook, among: Set[UUID | None]) -> set[UUID]:
    """Those that have a post, sent or waiting."""
    theirs = Q(event__submission__in=among - {None})
    return {
        *webhook.outbox.filter(theirs).values_list("event__submission", flat=True),
        *webhook.messages.filter(theirs).values_list("event__submission", flat=True),
    }


def posted_requests(webhook: DiscordWebhook, among: Set[UUID | None]) -> set[UUID]:
    """Those of these submissions that are requests to roll, whose posts tell their answers.

    A post that was left behind in an earlier channel tells none.
    """
    requests = Event.objects.filter(submission__in=among - {None}, action=Event.REQUEST)
    left_behind = webhook.messages.exclude(channel=bots_channel(webhook.campaign_id))
    requests = requests.exclude(submission__in=left_behind.values("event__submission"))
    return posted_submissions(webhook, set(requests.values_list("submission", flat=True)))
