"""Notes on their way in from a vault, and what is remembered of them afterwards."""

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Membership
from campaign.models.pages import Page, PageWords


class WaitingNote(PageWords):
    """A note as it was read for a preview, kept here so that any server can finish the import."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    upload = models.UUIDField(db_index=True)
    read_at = models.DateTimeField(default=timezone.now, db_index=True)
    path = models.TextField()
    page_id = models.UUIDField()
    """The id of the page that it will make or update."""
    kind = models.CharField(max_length=16)
    """Empty to leave a page's kind as it is."""
    announced = models.BooleanField(default=False)
    """The preview said that players would see a change."""
    size = models.IntegerField()
    """A measure of the work of saving it."""
    fingerprint = models.CharField(max_length=64)
    picture_fingerprint = models.CharField(max_length=64, blank=True)
    whole = models.BinaryField()
    thumbnail = models.BinaryField()
    """Both are empty unless the page is to have a new picture."""


class ImportedNote(models.Model):
    """A note as it was last imported. While it stays so, edits to its page are left alone."""

    page = models.OneToOneField(Page, models.CASCADE, related_name="note")
    fingerprint = models.CharField(max_length=64)
    picture_fingerprint = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.fingerprint
