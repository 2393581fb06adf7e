"""Where a page is mentioned."""

from dataclasses import dataclass

from django.core.paginator import Page as Paging
from django.core.paginator import Paginator

from campaign.models import Event, Page
from campaign.visible import links, pages, scenes
from campaign.visible.events import for_reading
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.chapters import Chapter, chapters

MOST_PAGES = 40
_EVENTS_ON_A_PAGE = 30


@dataclass(frozen=True)
class Mentions:
    pages: list[pages.ListedPage]
    has_more_pages: bool
    characters: list[links.Destination]
    story: list[Chapter[scenes.Scene]]
    """Newest first."""
    paging: "Paging[Event]"


def mentions_of(viewer: Viewer, page: Page, number: str | None, *, every_page: bool) -> Mentions:
    events = for_reading(links.events_mentioning(viewer, page))
    paging = Paginator(events, _EVENTS_ON_A_PAGE).get_page(number)
    found = pages.listed(
        links.pages_mentioning(viewer, page)[: None if every_page else MOST_PAGES + 1]
    )
    shown = found if every_page else found[:MOST_PAGES]
    return Mentions(
        pages=shown,
        has_more_pages=len(found) > len(shown),
        characters=links.characters_mentioning(viewer, page),
        story=chapters(viewer, scenes.scenes_of(viewer, list(paging))[::-1]) if paging else [],
        paging=paging,
    )
