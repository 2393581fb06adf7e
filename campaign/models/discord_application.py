"""Playing in Discord: which channel is which campaign, and which Discord user is which account."""

from django.db import models
from django.utils import timezone

from campaign.models.base import RandomId
from campaign.models.campaigns import Campaign, Membership
from campaign.models.discord import ID_DIGITS
from campaign.models.outbox import Outgoing, Recipient, Wishes
from campaign.models.users import User

DISCORD_NAME_LIMIT = 100


class DiscordChannel(models.Model):
    """The channel or thread in which a campaign is played."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="discord_channel")
    number = models.CharField(max_length=ID_DIGITS, unique=True)
    name = models.CharField(max_length=DISCORD_NAME_LIMIT, blank=True)

    def __str__(self) -> str:
        return f"#{self.name}" if self.name else f"the channel whose id ends in {self.number[-4:]}"


class DiscordCode(models.Model):
    """Binds one channel to its GM's campaign, once and soon. The code is stored nowhere."""

    gm = models.OneToOneField(Membership, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return "A code for a channel"


class DiscordLink(Recipient):
    """Lets one Discord user act as one account. Its number came from a signed interaction."""

    user = models.OneToOneField(User, models.CASCADE, related_name="discord_link")
    number = models.CharField(max_length=ID_DIGITS, unique=True)
    name = models.CharField(max_length=DISCORD_NAME_LIMIT)
    direct_messages = models.BooleanField(default=False)
    direct_channel = models.CharField(max_length=ID_DIGITS, blank=True)
    problem = models.TextField(blank=True)
    """Why direct messages were turned off."""

    def __str__(self) -> str:
        return self.name

    @property
    def wishes(self) -> Wishes:
        return Wishes(self.number, when_waiting=True, before_session=True)


class DiscordDirectMessage(Outgoing):
    link = models.ForeignKey(DiscordLink, models.CASCADE, related_name="outbox")

    def __str__(self) -> str:
        return "A direct message"


class DiscordJoinRequest(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="discord_join_requests")
    number = models.CharField(max_length=ID_DIGITS)
    discord_name = models.CharField(max_length=DISCORD_NAME_LIMIT)
    name = models.CharField(max_length=DISCORD_NAME_LIMIT)
    """What they want to be called here."""
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["asked_at"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_join_request")
        ]

    def __str__(self) -> str:
        return self.name


class DiscordInteraction(models.Model):
    """One that has been acted on. It names no user, so that the X-card leaves no trace."""

    number = models.CharField(max_length=ID_DIGITS, unique=True)
    received_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.number
