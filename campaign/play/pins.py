"""Pinning pages to the GM screen. A campaign's GMs share their pins."""

from campaign.models import Page
from campaign.play.adventures import preparing
from campaign.visible.pins import MOST_PINS, pinned
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused


def pin(gm: Viewer, page: Page) -> None:
    with preparing(gm) as campaign:
        others = [each for each in pinned(gm) if each != page]
        if len(others) == MOST_PINS:
            raise Refused(f"The screen holds {MOST_PINS} pins. Unpin another page first.")
        campaign.pages.filter(id=page.id).update(pinned=True)


def unpin(gm: Viewer, page: Page) -> None:
    with preparing(gm) as campaign:
        campaign.pages.filter(id=page.id).update(pinned=False)
