from django.db import models

from campaign.models.campaigns import Campaign


class Deletion(models.Model):
    """While a deleted campaign has one, it is not erased, and its owner can recover it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="deletion")
    erase_at = models.DateTimeField()
    ways_in = models.TextField()
    """Its memberships, invitations and the like, with all that hung from them, as a fixture."""

    def __str__(self) -> str:
        return f"The deletion of {self.campaign}"


def being_erased() -> models.Q:
    """A filter for the campaigns that are deleted, and can no longer be recovered."""
    recoverable = Deletion.objects.filter(campaign=models.OuterRef("pk"))
    return models.Q(~models.Exists(recoverable), deleted=True)
