"""The ticks with which a GM reviews an imported page, in whichever form first shares it."""

from typing import NamedTuple

from campaign.models import Page
from campaign.play.reviews import approve
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request
from campaign.world import reviews


class Review(NamedTuple):
    """The context for `world/_review.html`."""

    page: pages.SeenPage
    passages: list[reviews.Passage]
    shown: list[str]
    unticked: set[str]


def review_of(request: Request, gm: Viewer, page: Page) -> Review | None:
    if not reviews.awaits_review(page):
        return None
    passages, keys = reviews.passages_of(page), reviews.keys_of(page)
    return Review(pages.see(gm, page), passages, keys, unticked_in(request))


def save_review(request: Request, gm: Viewer, page: Page) -> None:
    """Does nothing unless the request carries a review."""
    if shown := _shown_in(request):
        approve(gm, page, shown=shown, withheld=unticked_in(request))


def unticked_in(request: Request) -> set[str]:
    return _shown_in(request).difference(request.POST.getlist("passages"))


def _shown_in(request: Request) -> set[str]:
    return set(request.POST.get("shown", "").split())
