"""Noticing who may have news. It reads members' stamps, so no write has to think of mail."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

from django.db import transaction

from campaign.models import Letter, Mailbox, Membership, User
from campaign.visible.viewer import Viewer
from campaign.visible.waiting.dates import starts_within_a_day


def gather() -> None:
    readers = User.objects.wanting_mail()
    if newcomers := [Mailbox(user=each) for each in readers.filter(mailbox=None)]:
        Mailbox.objects.bulk_create(newcomers, ignore_conflicts=True)
    viewers = defaultdict(list)
    members = Membership.objects.filter(user__in=readers, campaign__archived=False)
    for member in members.select_related("campaign").order_by("id"):
        viewers[member.user_id].append(Viewer(member))
    for mailbox in Mailbox.objects.filter(user__in=readers).select_related("user"):
        outlook = _outlook(mailbox.user, viewers[mailbox.user_id])
        if outlook != mailbox.outlook:
            _queue(mailbox, outlook)


def _outlook(user: User, viewers: Sequence[Viewer]) -> str:
    """Whatever could give this person news changes it, and no secret does."""
    # What a player may do widens once the GM has gone idle, which moves no stamp.
    campaigns = [
        (each.membership.id, each.membership.stamp, each.actor.gm_idle, starts_within_a_day(each))
        for each in viewers
    ]
    wishes = (user.email, user.mail_when_waiting, user.mail_before_session)
    return sha256(repr((wishes, campaigns)).encode()).hexdigest()


@transaction.atomic
def _queue(mailbox: Mailbox, outlook: str) -> None:
    """Of the servers that notice one change, the first queues the letter."""
    if Mailbox.objects.filter(id=mailbox.id, outlook=mailbox.outlook).update(outlook=outlook):
        mailbox.queue(Letter.Kind.NEWS)
