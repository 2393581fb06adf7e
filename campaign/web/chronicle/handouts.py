"""The handouts that a book's scenes showed, so that it can print them."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from campaign.models import Event, Link, Page
from campaign.text.wiki_links import as_labels, keys_in
from campaign.visible import pages
from campaign.visible.faces import Face, face_for
from campaign.visible.viewer import Viewer

SHOW_PAGE = "show_page"
_INTRODUCTION = "Handout: [["


class Handout(NamedTuple):
    page_id: UUID
    name: str
    text: str
    face: Face
    announcement: str
    """The last paragraph of its event's words, whose place it takes."""


def shown_in(reader: Viewer, events: Sequence[Event]) -> dict[UUID, Handout]:
    """Handouts by the event that showed them, if the reader may still read them. One query."""
    announced = {each.id: line for each in events if (line := _announcement(each))}
    links = Link.objects.filter(
        pages.readable(reader, "page__"), source__in=announced, page__kind=Page.Kind.HANDOUT
    )
    rows = links.order_by("-id").values_list(
        "source", "key", "page", "page__name", "page__text", "page__picture"
    )
    return {
        id: Handout(page, name, as_labels(text), face_for(name, picture), as_labels(announced[id]))
        for id, key, page, name, text, picture in rows
        if key in keys_in(announced[id])
    }


def _announcement(event: Event) -> str:
    last = event.text.rpartition("\n\n")[2]
    hands_out = event.action == Event.SET_SCENE and last.startswith(_INTRODUCTION)
    return last if hands_out or event.action == SHOW_PAGE else ""
