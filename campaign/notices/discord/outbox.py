"""Choosing what is posted. Everything here only writes rows, under the campaign's lock."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone

from campaign.models import Campaign, DiscordChannel, DiscordPost, DiscordWebhook, Event
from campaign.notices.discord import revisions
from campaign.notices.discord.channels import (
    bots_channel,
    posted_requests,
    posted_submissions,
    working_webhook,
)
from campaign.notices.discord.outstanding import overdue, prompts_opened
from campaign.play import stamps
from campaign.play.discord_access import channel_bound
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import events_recorded, locked
from campaign.play.safety import x_card_raised
from campaign.play.visions import withholding_changed
from campaign.visible.viewer import Viewer, onlooker
from mechanics.common import facts
from mechanics.errors import Refused

MINUTES_BETWEEN_NUDGES = 10


@receiver(events_recorded)
def queue_events(campaign: Campaign, events: Sequence[Event], **kwargs: Any) -> None:
    webhook = working_webhook(campaign)
    if webhook is None:
        return
    by_bot = bool(bots_channel(campaign.id))
    if by_bot:
        revisions.queue_for_answers(webhook, events)
        events = _not_told_with_a_request(webhook, events)
    kind, anyone = DiscordPost.Kind.SUMMARY, onlooker(campaign)
    chosen = [event for event in events if event.entered_later and event.action == "end_session"]
    if not chosen:
        kind = DiscordPost.Kind.EVENT
        open_to_all = (each for each in events if anyone.may_read(each, None))
        wanted = (each for each in open_to_all if _is_wanted(webhook, each, by_bot=by_bot))
        # A post tells its event's whole submission.
        chosen = list({event.submission_id: event for event in wanted}.values())
    DiscordPost.objects.bulk_create(
        DiscordPost(webhook=webhook, kind=kind, event=event) for event in chosen
    )


@receiver(withholding_changed)
def queue_scene(campaign: Campaign, event: Event, **kwargs: Any) -> None:
    """A scene's posts are deleted when it gets a vision, and made once that is revealed."""
    if (webhook := working_webhook(campaign)) is None:
        return
    revisions.queue_for_change(event, created=False)
    scene = Event.objects.filter(
        Q(submission=event.submission_id) | Q(led_from=event.submission_id)
    )
    standing = scene.filter(undone=False, struck=False).order_by("seq")
    for submission, events in groupby(standing, lambda each: each.submission_id):
        if not posted_submissions(webhook, {submission}):
            queue_events(campaign, list(events))


@receiver(x_card_raised)
def queue_x_card(campaign: Campaign, **kwargs: Any) -> None:
    DiscordWebhook.objects.filter(campaign=campaign).update(x_cards=F("x_cards") + 1)
    announce(campaign, DiscordPost.Kind.X_CARD)


def announce(campaign: Campaign, kind: DiscordPost.Kind) -> None:
    """Queue an announcement for a bound channel, replacing the same one if it still waits."""
    if (webhook := working_webhook(campaign)) and bots_channel(campaign.id):
        webhook.outbox.filter(kind=kind).delete()
        webhook.outbox.create(kind=kind)


def share(campaign: Campaign, events: Sequence[Event]) -> None:
    """What was done in Discord is posted there whatever the topics, if everyone may read it."""
    webhook = working_webhook(campaign)
    if webhook is None or not bots_channel(campaign.id):
        return
    untold = _not_told_with_a_request(webhook, events)
    first = next((each for each in untold if onlooker(campaign).may_read(each, None)), None)
    if first and not posted_submissions(webhook, {first.submission_id}):
        webhook.outbox.create(kind=DiscordPost.Kind.EVENT, event=first)


@receiver(channel_bound)
def start_posting(campaign: Campaign, **kwargs: Any) -> None:
    if bots_channel(campaign.id):
        DiscordWebhook.objects.filter(campaign=campaign).update(gone=False)
    DiscordWebhook.objects.get_or_create(campaign=campaign)
    announce(campaign, DiscordPost.Kind.GREETING)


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
            _forget_address(campaign)
            webhook, _ = present.update_or_create(campaign=campaign, defaults=address)
            webhook.outbox.create(kind=DiscordPost.Kind.GREETING)
        present.update(**topics)


def disconnect(gm: Viewer) -> None:
    gm.require_gm()
    with locked(gm, stamps.nobody, even_if_archived=True) as campaign:
        _forget_address(campaign)


def nudge(gm: Viewer) -> list[str]:
    """Remind those who have not acted, and give their characters' names."""
    gm.require_gm()
    with locked(gm, stamps.nobody) as campaign:
        webhook, now = working_webhook(campaign), timezone.now()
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


def _forget_address(campaign: Campaign) -> None:
    """A bound channel keeps its topics, and its posts can still be changed."""
    present = DiscordWebhook.objects.filter(campaign=campaign)
    if not DiscordChannel.objects.filter(campaign=campaign).exists():
        present.delete()
    elif webhook := present.first():
        webhook.messages.filter(channel="").delete()
        present.update(number="", token="", thread="", gone=False)


def _not_told_with_a_request(webhook: DiscordWebhook, events: Sequence[Event]) -> Sequence[Event]:
    """An edit notifies nobody, so a key moment gets a post of its own too."""
    if webhook.key_moments and any(each.mark for each in events):
        return events
    posted = posted_requests(webhook, {each.led_from_id for each in events})
    return [e for e in events if e.kind != Event.Kind.PLAY or e.led_from_id not in posted]


def _is_wanted(webhook: DiscordWebhook, event: Event, *, by_bot: bool) -> bool:
    if event.entered_later:
        return False
    if event.about and (event.kind == Event.Kind.UNDO or event.action == Event.STRIKE):
        # The channel needs a correction only for what it has been told.
        of_it = Q(event__submission=event.about.submission_id)
        if by_bot:
            of_it |= Q(event__submission=event.about.led_from_id)
            return webhook.messages.filter(of_it).exists()
        unsent = webhook.outbox.filter(of_it).exclude(kind=DiscordPost.Kind.REVISION)
        return _is_wanted(webhook, event.about, by_bot=by_bot) and not unsent.exists()
    opens_downtime = event.action == "end_session" and any(
        fact["key"] == facts.SESSION_ENDED.key for fact in event.facts
    )
    return (
        webhook.everything
        or (webhook.key_moments and bool(event.mark))
        or (webhook.roll_requests and bool(prompts_opened(event, only_requested=True)))
        or (webhook.roll_requests and by_bot and event.action == Event.QUESTION)
        or (webhook.downtime and opens_downtime)
    )
