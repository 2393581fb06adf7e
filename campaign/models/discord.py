"""A campaign's Discord channel, and the posts that are waiting to go there."""

from django.db import models
from django.utils import timezone

from campaign.models.base import WITH_THE_CAMPAIGN
from campaign.models.campaigns import Campaign
from campaign.models.history import Event
from campaign.models.outbox import Destination, Outgoing
from campaign.models.users import User

ID_DIGITS = 20
"""Discord's ids are 64-bit numbers."""


class DiscordWebhook(Destination):
    """A campaign's outbox, and the address of its webhook, which a bound channel does not need.

    Only the parts of the address are kept, so no row can point at another host.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    number = models.CharField(max_length=ID_DIGITS, blank=True)
    token = models.CharField(max_length=200, blank=True)
    thread = models.CharField(max_length=ID_DIGITS, blank=True)

    key_moments = models.BooleanField(default=True)
    roll_requests = models.BooleanField(default=True)
    downtime = models.BooleanField("downtime opening", default=True)
    everything = models.BooleanField(default=False)

    gone = models.BooleanField(default=False)
    """Discord no longer knows it, and asks that it is not tried again."""
    delivered_at = models.DateTimeField(null=True)
    nudged_at = models.DateTimeField(null=True)
    x_cards = models.IntegerField(default=0)
    """How many have been posted, so that an old post's button cannot lower a new one."""

    def __str__(self) -> str:
        return f"the webhook whose id ends in {self.number[-4:]}"


class DiscordPost(Outgoing):
    class Kind(models.TextChoices):
        EVENT = "event"
        SUMMARY = "summary"
        NUDGE = "nudge"
        GREETING = "greeting"
        JOIN = "join"
        X_CARD = "x_card"
        REVISION = "revision"
        """Edits or deletes the message that was posted for its event."""

    webhook = models.ForeignKey(DiscordWebhook, models.CASCADE, related_name="outbox")
    kind = models.CharField(max_length=16, choices=Kind)
    event = models.ForeignKey(Event, WITH_THE_CAMPAIGN, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.kind


class DiscordMessage(models.Model):
    """A post that is in the channel, kept so that it can be edited or deleted there."""

    webhook = models.ForeignKey(DiscordWebhook, models.CASCADE, related_name="messages")
    kind = models.CharField(max_length=16, choices=DiscordPost.Kind)
    event = models.ForeignKey(Event, WITH_THE_CAMPAIGN, related_name="+")
    number = models.CharField(max_length=ID_DIGITS)
    channel = models.CharField(max_length=ID_DIGITS, blank=True)
    """Where the bot posted it. Empty if it went through the webhook."""
    digest = models.CharField(max_length=64)
    """A hash of its content, so that an edit which would change nothing is not sent."""

    def __str__(self) -> str:
        return self.number


class DiscordFailure(models.Model):
    webhook = models.ForeignKey(DiscordWebhook, models.CASCADE, related_name="failures")
    happened_at = models.DateTimeField(default=timezone.now)
    reason = models.TextField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.reason


class DiscordAccount(models.Model):
    """A user has one only while they want to be mentioned. It is typed, so it proves nothing."""

    user = models.OneToOneField(User, models.CASCADE, related_name="discord_account")
    number = models.CharField(max_length=ID_DIGITS)

    def __str__(self) -> str:
        return self.number
