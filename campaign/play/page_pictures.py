"""The pictures on a page. Some may be in its GM's part."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Max, Min

from campaign.models import Page, PagePicture, Picture
from campaign.models.page_pictures import MOST_IN_A_PART, PLACEMENT, Placement
from campaign.play import pages, pictures
from campaign.play.edits import Opened, changes_to
from campaign.store.images import Encoded
from campaign.visible.pictures import placed_on, placement
from campaign.visible.viewer import Viewer
from campaign.world import indexes
from mechanics.errors import Forbidden, Refused
from mechanics.wording import counted


def add(viewer: Viewer, page: Page, images: Sequence[Encoded], *, gm_only: bool = False) -> None:
    """A picture that this part of the page has already is skipped, so a repeat adds nothing."""
    _require_gm_for(viewer, gm_only)
    with pages.changing(viewer, page):
        part = page.pictures.filter(gm_only=gm_only)
        last = page.pictures.aggregate(last=Max("order", default=0))["last"]
        for order, image in enumerate(images, last + 1):
            if not part.filter(picture__whole=image.whole).exists():
                attach(page, image, by_gm=viewer.is_gm, order=order, gm_only=gm_only)
        _check_count(page, gm_only)
        settle(page)


def edit(
    viewer: Viewer, page: Page, id: UUID, values: Mapping[str, Any], opened: Opened | None = None
) -> None:
    """`values` are among `caption` and `gm_only`."""
    _require_gm_for(viewer, "gm_only" in values)
    with pages.changing(viewer, page):
        row = placement(viewer, page, id)
        changed = changes_to(row, values, opened)
        page.pictures.filter(picture=id).update(**changed)
        if "gm_only" in changed:
            _check_count(page, changed["gm_only"])
        settle(page)


def put_first(viewer: Viewer, page: Page, id: UUID) -> None:
    with pages.changing(viewer, page):
        first = page.pictures.aggregate(first=Min("order", default=0))["first"]
        placed_on(viewer, page.id).filter(picture=id).update(order=first - 1)
        settle(page)


def remove(viewer: Viewer, page: Page, id: UUID) -> None:
    with pages.changing(viewer, page):
        discard(placed_on(viewer, page.id).filter(picture=id).values_list("picture", flat=True))
        settle(page)


def attach(page: Page, image: Encoded, *, by_gm: bool, **placed: Any) -> None:
    """It needs the lock, and `settle` afterwards."""
    picture = pictures.keep(page.campaign, image, by_gm=by_gm)
    PagePicture.objects.create(page=page, picture=picture, **placed)


def discard(ids: Iterable[UUID]) -> None:
    """It needs the lock, and `settle` afterwards."""
    Picture.objects.filter(id__in=list(ids)).only("id").delete()


def copy_all(page: Page, twin: Page) -> None:
    """They become the GM's. It needs the lock of the twin's campaign."""
    for row in page.pictures.select_related("picture").iterator(1):
        image = Encoded(bytes(row.picture.whole), bytes(row.picture.thumbnail))
        attach(twin, image, by_gm=True, **values_of(row))
    settle(twin)


def values_of(row: Placement) -> dict[str, Any]:
    return {name: getattr(row, name) for name in PLACEMENT}


def settle(page: Page) -> None:
    """Brings the page's face and its search text into step with its pictures."""
    shared = page.pictures.filter(gm_only=False)
    page.picture_id = shared.values_list("picture", flat=True).first()
    page.save(update_fields=["picture"])
    indexes.refresh_words(page.campaign, [page])


def _check_count(page: Page, gm_only: bool) -> None:
    if page.pictures.filter(gm_only=gm_only).count() > MOST_IN_A_PART:
        part = "The GM's part of a page" if gm_only else "A page"
        raise Refused(f"{part} can have {counted(MOST_IN_A_PART, 'picture')}.")


def _require_gm_for(viewer: Viewer, is_about_the_gms_part: bool) -> None:
    if is_about_the_gms_part and not viewer.is_gm:
        raise Forbidden("Only the GM can put a picture in the GM's part.")
