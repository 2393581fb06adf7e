"""The pages that are pinned to the GM screen, of which no player knows."""

from django.db.models import QuerySet

from campaign.models import Page
from campaign.visible import pages
from campaign.visible.viewer import Viewer

MOST_PINS = 6


def pinned(gm: Viewer) -> QuerySet[Page]:
    """An imported file, or a page that was brought back, can have more marked than are shown."""
    gm.require_gm()
    return pages.by_name(pages.pages(gm).filter(pinned=True))[:MOST_PINS]
