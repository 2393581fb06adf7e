from django.db import models
from django.utils import timezone

from campaign.models.base import WITH_THE_CAMPAIGN, RandomId
from campaign.models.campaigns import Membership
from campaign.models.history import Event


class InboxItem(RandomId):
    """An event that is addressed to a member. It gives them no right to read it."""

    class Reason(models.TextChoices):
        CONFIDENCE = "confidence", "In confidence"
        ROLL = "roll", "A roll in confidence"
        REPLY = "reply", "A reply"
        MENTION = "mention", "You are mentioned"
        FLAG = "flag", "Flagged as a mistake"
        ACTIVITY = "activity", "Waiting for your answer"
        QUESTION = "question", "The GM asks"
        LETTER = "letter", "A letter"
        ANSWER = "answer", "An answer"
        RETURN = "return", "Welcome back"

    AWAITING_AN_ANSWER = (Reason.ACTIVITY, Reason.QUESTION, Reason.LETTER)

    member = models.ForeignKey(Membership, models.CASCADE, related_name="inbox", db_index=False)
    event = models.ForeignKey(Event, WITH_THE_CAMPAIGN, related_name="+")
    reason = models.CharField(max_length=16, choices=Reason)
    created_at = models.DateTimeField(default=timezone.now)
    cleared = models.BooleanField(default=False)
    """The row stays, so that editing the words does not tell the member again."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "event"], name="told_once")]
        indexes = [models.Index(fields=["member"], condition=models.Q(cleared=False), name="inbox")]

    def __str__(self) -> str:
        return self.reason
