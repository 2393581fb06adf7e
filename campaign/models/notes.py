"""Notes on their way in from a vault, and what is remembered of them afterwards."""

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Membership
from campaign.models.page_pictures import Placement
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
    style = models.CharField(max_length=16, blank=True)
    """Each is empty to leave a page's as it is."""
    announced = models.BooleanField(default=False)
    """The preview said that players would see a change."""
    size = models.IntegerField()
    """A measure of the work of saving it."""
    fingerprint = models.CharField(max_length=64)
    picture_fingerprint = models.CharField(max_length=64, blank=True)
    sets_pictures = models.BooleanField(default=False)
    """False to leave a page's pictures as they are."""


class WaitingPicture(Placement):
    note = models.ForeignKey(WaitingNote, models.CASCADE, related_name="pictures")
    same_as = models.UUIDField(null=True)
    """The picture that the page has already. With one, `whole` and `thumbnail` are empty."""
    whole = models.BinaryField()
    thumbnail = models.BinaryField()


class ImportedNote(models.Model):
    """A note as it was last imported. While it stays so, edits to its page are left alone."""

    page = models.OneToOneField(Page, models.CASCADE, related_name="note")
    fingerprint = models.CharField(max_length=64)
    picture_fingerprint = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.fingerprint
