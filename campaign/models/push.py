"""The browsers that asked for Web Push, and the pushes that are waiting to go there."""

from typing import ClassVar

from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from campaign.models.outbox import Outgoing, Recipient, Wishes
from campaign.models.users import User


class SubscriptionManager(models.Manager["PushSubscription"]):
    def logged_in(self) -> "models.QuerySet[PushSubscription]":
        return self.filter(login__expire_date__gt=timezone.now(), user__is_active=True)


class PushSubscription(Recipient):
    """It belongs to one login, and is deleted with it when that logs out."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    # No constraint, so that a copy of the database can be emptied of its logins.
    login = models.OneToOneField(Session, models.CASCADE, db_constraint=False, related_name="+")
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    site_host = models.CharField(max_length=255)
    """The name by which the browser reached this site. A push service wants to know who sends."""
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[SubscriptionManager] = SubscriptionManager()

    def __str__(self) -> str:
        return f"A device of {self.user.username}"

    @property
    def wishes(self) -> Wishes:
        return Wishes(self.endpoint, when_waiting=True, before_session=True)


class Push(Outgoing):
    subscription = models.ForeignKey(PushSubscription, models.CASCADE, related_name="outbox")

    def __str__(self) -> str:
        return "A push"


class OpenTab(models.Model):
    """A page that is in front of someone, to whom nothing is pushed meanwhile."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    number = models.IntegerField()
    """The page chooses it at random."""
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "number"], name="one_open_tab")]

    def __str__(self) -> str:
        return f"Tab {self.number}"
