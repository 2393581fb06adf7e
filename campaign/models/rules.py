from django.db import models

from campaign.models.campaigns import Campaign


class RulesVersion(models.Model):
    """Rules that a campaign plays by, or once did. Never changed, and read only by `games`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rules_versions")
    digest = models.CharField(max_length=32)
    """A hash of the text. The campaign and its events name a version by this, on any site."""
    text = models.TextField()
    """The rules file's text. JSON columns would not keep the rows' order."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "campaign"], name="version_once")]

    def __str__(self) -> str:
        return self.digest
