from django.db import models
from django.utils import timezone

from campaign.models.base import WITH_THE_CAMPAIGN, RandomId
from campaign.models.campaigns import Campaign
from campaign.models.characters import WRITING_LIMIT, Bond
from campaign.models.users import User
from mechanics.fields import NAME_LIMIT

MOST_TIMED_LETTERS = 100


class TimedLetters(models.Manager["TimedLetter"]):
    def due(self) -> models.QuerySet["TimedLetter"]:
        in_play = self.filter(campaign__archived=False, campaign__deleted=False)
        return in_play.filter(send_at__lte=timezone.now(), held=False)


class TimedLetter(RandomId):
    """What the GM has written as one of a character's bonds. On its day it becomes an event."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="timed_letters")
    bond = models.ForeignKey(Bond, WITH_THE_CAMPAIGN, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=NAME_LIMIT)
    text = models.TextField(max_length=WRITING_LIMIT)
    send_at = models.DateTimeField(db_index=True)
    held = models.BooleanField(default=False)
    """Its writer or reader was gone when its day came, so it waits for the GM to decide."""

    objects = TimedLetters()

    class Meta:
        ordering = ["send_at", "title", "text"]

    def __str__(self) -> str:
        return self.title
