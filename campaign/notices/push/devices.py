"""Which browsers are pushed to, and who has a page in front of them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.models import OpenTab, PushSubscription, User
from campaign.notices.news import news_for
from campaign.store.syncing import unsynced

MOST_DEVICES = 10
IN_FRONT = timedelta(seconds=50)
"""push.js says so every 20 seconds, and a phone that is locked may say nothing more."""
BETWEEN_PAGES = timedelta(seconds=5)


def subscribe(device: PushSubscription) -> None:
    """Save a device, replacing any for that login or browser. What waits already is not news."""
    device.told = news_for(device).keys
    replaced = Q(login=device.login_id) | Q(endpoint=device.endpoint)
    with transaction.atomic():
        # The update also makes two taps at once take turns.
        User.objects.filter(id=device.user_id).update(tried_push=True)
        PushSubscription.objects.filter(replaced).delete()
        device.save()
        theirs = PushSubscription.objects.logged_in().filter(user=device.user_id)
        kept = theirs.order_by("-created_at").values("id")[:MOST_DEVICES]
        device.user.push_subscriptions.exclude(id__in=kept).delete()


def note_tab(user: User, number: int, *, is_in_front: bool) -> None:
    now = timezone.now()
    tab = OpenTab(
        user=user, number=number, until=now + (IN_FRONT if is_in_front else BETWEEN_PAGES)
    )
    with unsynced(), transaction.atomic():
        OpenTab.objects.filter(until__lt=now).delete()
        OpenTab.objects.bulk_create(
            [tab], update_conflicts=True, unique_fields=["user", "number"], update_fields=["until"]
        )


def open_tabs() -> QuerySet[OpenTab]:
    return OpenTab.objects.filter(until__gt=timezone.now())
