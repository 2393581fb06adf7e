"""A picture can be seen by whoever can see its owner, unless it is in a page's GM's part."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Page, PagePicture, Picture, User
from campaign.text.paths import path_to
from campaign.visible.pages import readable
from campaign.visible.viewer import Viewer, viewer_of


class SeenPicture(NamedTuple):
    id: UUID
    caption: str

    @property
    def url(self) -> str:
        return path_to("picture", self.id)

    @property
    def small_url(self) -> str:
        return path_to("thumbnail", self.id)


class Gallery(NamedTuple):
    shared: list[SeenPicture]
    gm_only: list[SeenPicture]


def on_pages(viewer: Viewer) -> QuerySet[PagePicture]:
    rows = PagePicture.objects.filter(readable(viewer, "page__"), page__campaign=viewer.campaign.id)
    return rows if viewer.is_gm else rows.filter(gm_only=False)


def placed_on(viewer: Viewer, page_id: UUID) -> QuerySet[PagePicture]:
    return on_pages(viewer).filter(page=page_id)


def placement(viewer: Viewer, page: Page, picture_id: UUID) -> PagePicture:
    return get_object_or_404(placed_on(viewer, page.id), picture=picture_id)


def gallery(viewer: Viewer, page_id: UUID) -> Gallery:
    seen = Gallery([], [])
    for row in placed_on(viewer, page_id):
        part = seen.gm_only if row.gm_only else seen.shared
        part.append(SeenPicture(row.picture_id, row.caption))
    return seen


def picture_for(user: User, id: UUID) -> Picture:
    """Its bytes are read only when they are asked for."""
    picture = get_object_or_404(Picture.objects.only("campaign"), id=id)
    if not _may_see(viewer_of(user, picture.campaign_id), id):
        raise Http404
    return picture


def _may_see(viewer: Viewer, id: UUID) -> bool:
    owners = (viewer.characters(), on_pages(viewer))
    return viewer.campaign.picture_id == id or any(o.filter(picture=id).exists() for o in owners)
