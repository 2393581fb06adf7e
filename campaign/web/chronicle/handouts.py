"""The handouts that a book's scenes showed, so that it can print them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from campaign.models import Event, Link, Page
from campaign.play.showing import title_for
from campaign.text.wiki_links import as_labels, keys_in
from campaign.visible import pages
from campaign.visible.pictures import SeenPicture, on_pages
from campaign.visible.scenes import Scene
from campaign.visible.viewer import Viewer
from campaign.visible.visions import SeenVision


class Handout(NamedTuple):
    page_id: UUID
    name: str
    text: str
    pictures: list[SeenPicture]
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
        link.source: _handout(pages.see(reader, link.page), pictures[link.page.id])
        for link in links.order_by("-id").select_related("page")
        if link.page and link.key in keys_in(announced[link.source])
    }


def once_each(shown: Mapping[UUID, Handout], scenes: Iterable[Scene]) -> dict[UUID, Handout]:
    """Each handout where it was first shown, in these scenes."""
    first: dict[UUID, UUID] = {}
    for event in (each for scene in scenes for each in scene.with_words if each.id in shown):
        first.setdefault(shown[event.id].page_id, event.id)
    return {id: shown[id] for id in first.values()}


def announces_one(scene: Scene) -> bool:
    """Whether the scene is only the showing of a handout."""
    opening = scene.opening
    return opening.action == Event.SHOW_PAGE and opening.title == title_for(Page.Kind.HANDOUT)


def _handout(page: pages.SeenPage, pictures: list[SeenPicture]) -> Handout:
    return Handout(page.id, page.name, as_labels(page.text), pictures, page.visions)


def _announcement(event: Event) -> str:
    return (
        event.text.rpartition("\n\n")[2] if event.action == Event.SHOW_PAGE else event.handout_line
    )
