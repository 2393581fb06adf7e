"""Web Push as a way of sending. News is held back while its reader has a page in front of them."""

import logging
from functools import cached_property
from typing import NamedTuple

import httpx
from django.db.models import QuerySet

from campaign.models import Push, PushSubscription
from campaign.notices import news
from campaign.notices.courier import Answer, Courier, Verdict
from campaign.notices.push import client, devices
from campaign.notices.push.client import Notification
from campaign.visible.waiting import Kind

# A push holds 4 KB, and JSON can take twelve bytes for one character.
_LONGEST_TITLE = 60
_LONGEST_HEADLINE = 180

logger = logging.getLogger(__name__)


class Composed(NamedTuple):
    notification: Notification
    told: list[str]


class PushCourier(Courier[PushSubscription, Push, Composed]):
    name = "push"
    destination_field = "subscription"
    # The table is waiting for a roll.
    gather_seconds = 2

    @cached_property
    def http(self) -> httpx.Client:
        return client.connect()

    def gather(self) -> None:
        news.gather(self.destinations())

    def destinations(self) -> QuerySet[PushSubscription]:
        return PushSubscription.objects.logged_in()

    def due(self) -> QuerySet[Push]:
        pushes = Push.objects.exclude(subscription__user__in=devices.open_tabs().values("user"))
        return pushes.select_related("subscription__user")

    def compose(self, item: Push) -> Composed | None:
        """Anyone can read a lock screen, so nobody's words are quoted."""
        fresh, keys = news.news_for(item.subscription)
        if not fresh:
            return None
        first, *others = fresh
        headline = "Something waits for you" if first.is_private else first.headline
        notification = Notification(
            title=first.campaign[:_LONGEST_TITLE],
            body=headline[:_LONGEST_HEADLINE] + (f", and {len(others)} more" if others else ""),
            path=first.path,
            tag=first.key[:_LONGEST_HEADLINE],
            urgent=any(each.kind is Kind.ROLL for each in fresh),
        )
        return Composed(notification, keys)

    def send(self, item: Push, words: Composed) -> Answer:
        return client.send(self.http, item.subscription, words.notification)

    def delivered(self, item: Push, words: Composed) -> None:
        PushSubscription.objects.filter(id=item.subscription_id).update(told=words.told)

    def failed(self, item: Push, answer: Answer, *, kept: bool) -> None:
        if answer.verdict is Verdict.GONE:
            item.subscription.delete()
        elif not kept:
            logger.error("A push to %s was given up. %s", item.subscription.user, answer.problem)
