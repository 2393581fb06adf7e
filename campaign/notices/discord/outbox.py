"""Choosing what is posted. Everything here only writes rows, under the campaign's lock."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from campaign.models import Campaign, DiscordPost, DiscordWebhook, Event
from campaign.notices.discord.outstanding import overdue, prompts_opened
from campaign.play import stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import events_recorded, locked
from campaign.visible.viewer import Viewer, onlooker
from mechanics.common import facts
from mechanics.errors import Refused

MINUTES_BETWEEN_NUDGES = 10


@receiver(events_recorded)
def queue_events(campaign: Campaign, events: Sequence[Event], **kwargs: Any) -> None:
    webhook = _working_webhook(campaign)
    if webhook is None:
        return
    kind, anyone = DiscordPost.Kind.SUMMARY, onlooker(campaign)
    chosen = [event for event in events if event.entered_later and event.action == "end_session"]
    if not chosen:
        kind = DiscordPost.Kind.EVENT
        wanted = (e for e in events if anyone.may_read(e, None) and _is_wanted(webhook, e))
        # A post tells its event's whole submission.
        chosen = list({event.submission_id: event for event in wanted}.values())
    DiscordPost.objects.bulk_create(
        DiscordPost(webhook=webhook, kind=kind, event=event) for event in chosen
    )


def configure(
    gm: Viewer,
    address: Mapping[str, str] | None,
    topics: Mapping[str, bool],
    opened: Opened | None = None,
) -> None:
    """A new `address` starts afresh, with no failures and nothing waiting but a greeting."""
    gm.require_gm()
    with locked(gm, stamps.nobody) as campaign:
        present = DiscordWebhook.objects.filter(campaign=campaign)
        if before := present.first():
            standing = {topic: getattr(before, topic) for topic in topics}
            topics = standing | changes_to(before, topics, opened)
        if address and not present.filter(gone=False, **address).exists():
            present.delete()
            webhook = DiscordWebhook.objects.create(campaign=campaign, **address)
            webhook.outbox.create(kind=DiscordPost.Kind.GREETING)
        present.update(**topics)


def disconnect(gm: Viewer) -> None:
    gm.require_gm()
    with locked(gm, stamps.nobody, even_if_archived=True) as campaign:
        DiscordWebhook.objects.filter(campaign=campaign).delete()


def nudge(gm: Viewer) -> list[str]:
    """Remind those who have not acted, and give their characters' names."""
    gm.require_gm()
    with locked(gm, stamps.nobody) as campaign:
        webhook, now = _working_webhook(campaign), timezone.now()
        if webhook is None:
            raise Refused("Connect a Discord channel first.")
        names = list(dict.fromkeys(item.character for item in overdue(campaign)))
        if not names:
            raise Refused("No player has anything waiting that the whole table may know of.")
        pause = timedelta(minutes=MINUTES_BETWEEN_NUDGES)
        if webhook.nudged_at and now < webhook.nudged_at + pause:
            raise Refused(f"They were nudged in the last {MINUTES_BETWEEN_NUDGES} minutes.")
        webhook.nudged_at = now
        webhook.save(update_fields=["nudged_at"])
        webhook.outbox.create(kind=DiscordPost.Kind.NUDGE)
    return names


def _working_webhook(campaign: Campaign) -> DiscordWebhook | None:
    return DiscordWebhook.objects.filter(campaign=campaign, gone=False).first()


def _is_wanted(webhook: DiscordWebhook, event: Event) -> bool:
    if event.entered_later:
        return False
    if event.about and (event.kind == Event.Kind.UNDO or event.action == "strike"):
        # The channel needs a correction only for what it has been told.
        unsent = webhook.outbox.filter(event__submission=event.about.submission_id)
        return _is_wanted(webhook, event.about) and not unsent.exists()
    opens_downtime = event.action == "end_session" and any(
        fact["key"] == facts.SESSION_ENDED.key for fact in event.facts
    )
    return (
        webhook.everything
        or (webhook.key_moments and bool(event.mark))
        or (webhook.roll_requests and bool(prompts_opened(event, only_requested=True)))
        or (webhook.downtime and opens_downtime)
    )
