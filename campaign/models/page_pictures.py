from django.db import models

from campaign.models.pages import Page
from campaign.models.pictures import Picture

CAPTION_LIMIT = 200
SECTION_LIMIT = 200
MOST_IN_A_PART = 100
"""The GM's part is counted separately, so that a refusal tells a player nothing of it."""


class Placement(models.Model):
    """Where and how a picture stands on a page."""

    order = models.IntegerField()
    caption = models.CharField(max_length=CAPTION_LIMIT, blank=True)
    gm_only = models.BooleanField(default=False)
    section = models.CharField(max_length=SECTION_LIMIT, blank=True)
    """The first line of the section in which an imported note showed it."""
    fingerprint = models.CharField(max_length=64, blank=True)
    """The digest of its file in a vault. A picture that was added on the site has none."""

    class Meta:
        abstract = True
        ordering = ["order"]

    def __str__(self) -> str:
        return self.caption


PLACEMENT = ("order", "caption", "gm_only", "section", "fingerprint")


class PagePicture(Placement):
    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="pictures")
