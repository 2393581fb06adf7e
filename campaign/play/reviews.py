"""Saving the GM's review of an imported page, after which it can be shared."""

from collections.abc import Set

from campaign.models import Page
from campaign.play import page_pictures, pages
from campaign.visible.viewer import Viewer
from campaign.world import reviews


def approve(gm: Viewer, page: Page, *, shown: Set[str], withheld: Set[str]) -> None:
    """Mark the page reviewed, and move the `withheld` passages and pictures to the GM's part."""
    gm.require_gm()
    with pages.changing(gm, page) as campaign:
        if set(reviews.keys_of(page)) - shown:
            reviews.require_review(page)
        page.reviewed = True
        page.pictures.filter(picture__in=reviews.withheld_pictures(page, withheld)).update(
            gm_only=True
        )
        page_pictures.settle(page)
        values = reviews.withholding(page, withheld)
        pages.before_changing(page, values)
        for name, value in values.items():
            setattr(page, name, value)
        if values:
            pages.save(campaign, gm, [page])
        else:
            page.save(update_fields=["reviewed"])
