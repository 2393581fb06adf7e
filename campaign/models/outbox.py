"""What the outbox needs to know of a row, whichever way it is sent."""

from typing import Any, NamedTuple

from django.db import models, transaction
from django.utils import timezone

from campaign.models.base import RandomId
from campaign.models.users import User


class Destination(RandomId):
    not_before = models.DateTimeField(default=timezone.now)
    """The end of a pause, after a failure or because the other side asked for one."""
    claimed_until = models.DateTimeField(null=True)
    """A sender is at work on it. The claim runs out, in case that sender has died."""

    class Meta:
        abstract = True


class Wishes(NamedTuple):
    address: str
    when_waiting: bool
    before_session: bool


class Recipient(Destination):
    """Somewhere that one person is told what waits for them. See `notices.news`."""

    user: "models.ForeignKey[User, User]"
    outbox: "models.Manager[Any]"
    outlook = models.CharField(max_length=64, blank=True)
    """A digest of how things last stood for this person. When it changes, there may be news."""
    told = models.JSONField(default=list)
    """The keys of all that was waiting when they last got news."""

    class Meta:
        abstract = True

    @property
    def wishes(self) -> Wishes:
        raise NotImplementedError

    @transaction.atomic
    def queue_news(self) -> None:
        """Queue news, replacing any that is queued, which a sender may have worded already."""
        self.outbox.all().delete()
        self.outbox.create()


class Outgoing(models.Model):
    """It has no words: those are found when it is sent."""

    attempts = models.IntegerField(default=0)

    class Meta:
        abstract = True
