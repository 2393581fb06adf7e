"""A member's stamp tells their open pages to reload. It moves only with what they can see.

Every write says who can see it, as one of the `Witnesses` here, when it takes the lock.
"""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import connection
from django.db.models import F
from django.db.models.functions import Now
from django.db.models.signals import post_delete
from django.dispatch import receiver

from campaign.models import Campaign, Event, Membership, User
from campaign.store.syncing import unsynced
from campaign.visible.viewer import Viewer

MOST_UNREAD = 100
_ALL_READ = "UPDATE campaign_membership SET unread = '[]' WHERE id = %s AND stamp = %s"

Witnesses = Callable[[Viewer], bool]
News = Callable[[Viewer], Sequence[Event]]
"""What a member is to find unread."""


def everyone(member: Viewer) -> bool:
    return True


def gms(member: Viewer) -> bool:
    return member.is_gm


def nobody(member: Viewer) -> bool:
    return False


def readers_of(*events: Event) -> Witnesses:
    return lambda member: any(
        member.may_read(each, each.character.player_id if each.character else None)
        for each in events
    )


def no_news(member: Viewer) -> Sequence[Event]:
    return ()


def move(campaign: Campaign, seen_by: Witnesses, news: News) -> None:
    """It needs the campaign's lock."""
    told = [viewer for viewer in map(Viewer, campaign.memberships.all()) if seen_by(viewer)]
    with_news = []
    for viewer in told:
        member = viewer.membership
        if ids := [event.id.hex for event in news(viewer)]:
            member.unread = [*member.unread, *ids][-MOST_UNREAD:]
            with_news.append(member)
    Membership.objects.bulk_update(with_news, ["unread"])
    move_for(told)


def move_for(viewers: Sequence[Viewer]) -> None:
    members = Membership.objects.filter(id__in=[viewer.membership.id for viewer in viewers])
    members.update(stamp=F("stamp") + 1, moved_at=Now())


@receiver(post_delete, sender=Membership)
def note_departure(instance: Membership, **kwargs: Any) -> None:
    User.objects.filter(id=instance.user_id).update(left_at=Now())


def take_back_news(campaign: Campaign, events: Sequence[Event]) -> None:
    """Events stop counting as unread for those who can no longer read them. It needs the lock."""
    misled = []
    for member in campaign.memberships.all():
        gone = {event.id.hex for event in events if not readers_of(event)(Viewer(member))}
        if gone.intersection(member.unread):
            member.unread = [id for id in member.unread if id not in gone]
            misled.append(member)
    Membership.objects.bulk_update(misled, ["unread"])


def mark_read(viewer: Viewer) -> None:
    """Mark the campaign read, unless more has happened since the viewer's page began to load."""
    member = viewer.membership
    if member.unread and not viewer.read_only:
        # Plain SQL, since every open page does this after every action.
        with unsynced(), connection.cursor() as cursor:
            cursor.execute(_ALL_READ, [member.id.hex, member.stamp])


def mark_all_read(viewers: Sequence[Viewer]) -> None:
    """Mark all of one person's campaigns read. Their other tabs then reload too."""
    for viewer in viewers:
        mark_read(viewer)
    move_for(viewers)
