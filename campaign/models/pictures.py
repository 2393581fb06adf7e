from django.db import models

from campaign.models.base import RandomId


class Picture(RandomId):
    """It has one owner, which points to it, and is never changed: a new picture has a new id."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="pictures")
    by_gm = models.BooleanField()
    """Whose allowance it counts against."""
    size = models.IntegerField()
    """The bytes in `whole`, so that a campaign's total is found without reading them."""
    thumbnail = models.BinaryField()
    whole = models.BinaryField()

    def __str__(self) -> str:
        return f"A picture of {self.size} bytes"
