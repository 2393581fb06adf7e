"""Saving the GM's review of an imported page, after which it can be shared."""

from collections.abc import Set

from campaign.models import Page
from campaign.play import pages
from campaign.visible.viewer import Viewer
from campaign.world import reviews


def approve(gm: Viewer, page: Page, *, shown: Set[str], withheld: Set[str]) -> None:
    """Both are passages' keys. The withheld ones go to the GM's part."""
    gm.require_gm()
    with pages.changing(gm, page) as campaign:
        if set(reviews.keys_of(page)) - shown:
            reviews.require_review(page)
        page.reviewed = True
        values = reviews.withholding(page, withheld)
        pages.before_changing(page, values)
        for name, value in values.items():
            setattr(page, name, value)
        if values:
            pages.save(campaign, gm, [page])
        else:
            page.save(update_fields=["reviewed"])
