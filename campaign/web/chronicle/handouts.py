"""The handouts that a book's scenes showed, so that it can print them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from campaign.models import Event, Link, Page
from campaign.text.wiki_links import as_labels, keys_in
from campaign.visible import pages
from campaign.visible.faces import Face
from campaign.visible.pictures import SeenPicture, on_pages
from campaign.visible.viewer import Viewer
from campaign.visible.visions import SeenVision

SHOW_PAGE = "show_page"


class Handout(NamedTuple):
    page_id: UUID
    name: str
    text: str
    face: Face
    style: str
    pictures: list[SeenPicture]
    announcement: str
    """The last paragraph of its event's words, whose place it takes."""
    visions: tuple[SeenVision, ...]


def shown_in(reader: Viewer, events: Sequence[Event]) -> dict[UUID, Handout]:
    """Handouts by the event that showed them, if the reader may still read them. Two queries."""
    read = map(reader.visions.as_read, events)
    announced = {each.id: line for each in read if (line := _announcement(each))}
    links = Link.objects.filter(
        pages.readable(reader, "page__"), source__in=announced, page__kind=Page.Kind.HANDOUT
    )
    pictures = defaultdict(list)
    for each in on_pages(reader).filter(page__in=links.values("page"), gm_only=False):
        pictures[each.page_id].append(SeenPicture(each.picture_id, each.caption))
    return {
        link.source: _handout(
            pages.see(reader, link.page), pictures[link.page.id], announced[link.source]
        )
        for link in links.order_by("-id").select_related("page")
        if link.page and link.key in keys_in(announced[link.source])
    }


def _handout(page: pages.SeenPage, pictures: list[SeenPicture], announcement: str) -> Handout:
    text, announcement = as_labels(page.text), as_labels(announcement)
    return Handout(
        page.id, page.name, text, page.face, page.style, pictures, announcement, page.visions
    )


def _announcement(event: Event) -> str:
    return event.text.rpartition("\n\n")[2] if event.action == SHOW_PAGE else event.handout_line
