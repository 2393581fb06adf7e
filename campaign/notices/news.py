"""What is new for a person since they were last told, whichever way they are told.

A courier calls `gather` to queue an item for whoever may have news. When that item's turn comes it
calls `news_for`, and once that has been delivered it stores `News.keys` as the recipient's `told`.
"""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Membership
from campaign.models.outbox import Recipient, Wishes
from campaign.visible.viewer import Viewer, viewers_for_pages
from campaign.visible.waiting import Item, waiting_for
from campaign.visible.waiting.dates import reminders, starts_within_a_day

AnyRecipient = TypeVar("AnyRecipient", bound=Recipient)


class News(NamedTuple):
    fresh: list[Item]
    """The most pressing first."""
    keys: list[str]
    """The keys of all that waits, fresh or not."""


def news_for(recipient: Recipient) -> News:
    """What they asked to be told of, as their own pages would show it now."""
    user, wishes, told = recipient.user, recipient.wishes, set(recipient.told)
    viewers = [each for each in viewers_for_pages(user) if not each.campaign.archived]
    found: list[Item] = []
    with timezone.override(user.time_zone):
        if wishes.before_session:
            found += reminders(viewers)
        if wishes.when_waiting:
            found += (each for each in waiting_for(viewers) if each.is_news)
    return News([each for each in found if each.key not in told], [each.key for each in found])


def gather(recipients: QuerySet[AnyRecipient]) -> None:
    """It reads members' stamps, so that no write has to think of notices."""
    viewers = defaultdict(list)
    members = Membership.objects.filter(
        user__in=recipients.values("user"), campaign__archived=False
    )
    for member in members.select_related("campaign").order_by("id"):
        viewers[member.user_id].append(Viewer(member))
    for recipient in recipients.select_related("user"):
        outlook = _outlook(recipient.wishes, viewers[recipient.user.id])
        if outlook != recipient.outlook:
            # Of the servers that notice one change, the first queues the news.
            unchanged = recipients.filter(id=recipient.id, outlook=recipient.outlook)
            with transaction.atomic():
                if unchanged.update(outlook=outlook):
                    recipient.queue_news()


def _outlook(wishes: Wishes, viewers: Sequence[Viewer]) -> str:
    """A hash that changes whenever this person may have news, and never because of a secret."""
    # What a player may do widens once the GM has gone idle, which moves no stamp.
    campaigns = [
        (each.membership.id, each.membership.stamp, each.actor.gm_idle, starts_within_a_day(each))
        for each in viewers
    ]
    return sha256(repr((tuple(wishes), campaigns)).encode()).hexdigest()
