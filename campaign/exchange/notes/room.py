"""Refusing, before any page is saved, a vault for which the campaign has no room."""

from collections.abc import Iterable

from django.db.models import Sum

from campaign.exchange.limits import MEGABYTE
from campaign.exchange.notes.drafts import Words
from campaign.models import Campaign, PageVersion, WaitingNote, WaitingPicture
from campaign.play import pictures
from campaign.world import limits
from mechanics.errors import Refused


class Room:
    def __init__(self, campaign: Campaign) -> None:
        versions = PageVersion.objects.filter(page__campaign=campaign, by_gm=True)
        kept = campaign.pictures.filter(by_gm=True)
        self._pages = campaign.pages.filter(keeper=None).count()
        self._text = versions.aggregate(size=Sum("size", default=0))["size"]
        self._pictures = kept.count()
        self._picture_bytes = kept.aggregate(size=Sum("size", default=0))["size"]

    def take(self, *, pages: int) -> None:
        """A world that is past a limit already is refused only what would add to it."""
        if pages:
            self._pages += pages
            _check(self._pages, limits.FOR_GMS.pages, "pages")

    def take_for(self, note: WaitingNote, waiting: Iterable[WaitingPicture]) -> None:
        self._text += limits.size_of(Words.of(note))
        _check(self._text / MEGABYTE, limits.FOR_GMS.megabytes, "MB of text")
        for picture in (each for each in waiting if each.whole):
            self._pictures += 1
            self._picture_bytes += len(picture.whole)
            _check(self._pictures, pictures.FOR_GMS.pictures, "pictures")
            _check(self._picture_bytes / MEGABYTE, pictures.FOR_GMS.megabytes, "MB of pictures")


def _check(taken: float, limit: int, what: str) -> None:
    if taken > limit:
        raise Refused(
            f"With this vault, the GM would have more than the limit of {limit:,} {what}. "
            "Import a part of it, or make room by erasing deleted pages."
        )
