"""The ticks with which a GM reviews an imported page, in whichever form first shares it."""

from typing import NamedTuple

from campaign.models import Page
from campaign.play.reviews import approve
from campaign.visible import pages
from campaign.visible.pictures import SeenPicture
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request
from campaign.world import reviews


class Tick(NamedTuple):
    key: str
    picture: SeenPicture


class Review(NamedTuple):
    """The context of `world/_review.html`."""

    page: pages.SeenPage
    passages: list[reviews.Passage]
    pictures: dict[str, list[Tick]]
    """By the key of the passage in which they stood, or else by an empty one."""
    shown: list[str]
    unticked: set[str]


def review_of(request: Request, gm: Viewer, page: Page) -> Review | None:
    if not reviews.awaits_review(page):
        return None
    passages, unticked = reviews.passages_of(page), unticked_in(request)
    pictures: dict[str, list[Tick]] = {}
    for row in reviews.pictures_of(page):
        key = reviews.picture_key(row)
        passage = next((each.key for each in passages if each.held(row)), "")
        pictures.setdefault(passage, []).append(Tick(key, SeenPicture(row.picture_id, row.caption)))
        # Its section has left the text, perhaps for the GM's part.
        if row.section and not passage and key not in _shown_in(request):
            unticked.add(key)
    return Review(pages.see(gm, page), passages, pictures, reviews.keys_of(page), unticked)


def save_review(request: Request, gm: Viewer, page: Page) -> None:
    """Does nothing unless the request carries a review."""
    if shown := _shown_in(request):
        approve(gm, page, shown=shown, withheld=unticked_in(request))


def unticked_in(request: Request) -> set[str]:
    return _shown_in(request).difference(request.POST.getlist("passages"))


def _shown_in(request: Request) -> set[str]:
    return set(request.POST.get("shown", "").split())
