"""Pictures in a campaign file: a long list, in which each names its owner."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Annotated, Any
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Base64Bytes, StringConstraints

from campaign import models
from campaign.exchange.campaign_file.audit import Damaged, checking
from campaign.exchange.campaign_file.values import Id, Part, Values
from campaign.models.page_pictures import CAPTION_LIMIT, SECTION_LIMIT
from campaign.play import page_pictures, pictures
from campaign.store import images

_IN_ONE_PROCESS = 8
"""Starting the decoder takes longer than reading one picture."""


class Placement(Part):
    caption: Annotated[str, StringConstraints(max_length=CAPTION_LIMIT)] = ""
    gm_only: bool = False
    section: Annotated[str, StringConstraints(max_length=SECTION_LIMIT)] = ""
    fingerprint: Annotated[str, StringConstraints(max_length=64)] = ""


class Picture(Part):
    owner: Id | None
    """A character or a page. The cover has none."""
    by_gm: bool
    whole: Base64Bytes
    placement: Placement = Placement()
    """Only for a page, whose pictures are listed in their order."""


def export_pictures(
    campaign: models.Campaign, owner_ids: Sequence[UUID], numbered: Callable[[str], str]
) -> Iterator[list[Values]]:
    """The cover, and the pictures of these characters and pages. One at a time is in memory."""
    owned: dict[UUID, list[tuple[UUID, Values]]] = defaultdict(list)
    for owners in _owners_of_one(campaign):
        for id, picture in owners.exclude(picture=None).values_list("id", "picture"):
            owned[id].append((picture, {}))
    for row in models.PagePicture.objects.filter(page__campaign=campaign):
        placement = {name: getattr(row, name) for name in Placement.model_fields}
        owned[row.page_id].append((row.picture_id, {"placement": placement}))
    for id in filter(owned.__contains__, (campaign.id, *owner_ids)):
        owner = None if id == campaign.id else numbered(str(id))
        for picture, more in owned[id]:
            kept = campaign.pictures.filter(id=picture).values_list("by_gm", "whole")
            yield [
                {"owner": owner, "by_gm": by_gm, "whole": b64encode(whole).decode()} | more
                for by_gm, whole in kept
            ]


def decoded(batches: Iterator[list[Any]]) -> Iterator[tuple[Picture, images.Encoded]]:
    """Apart from saving them, since it is too slow to be done under the lock."""
    records = chain.from_iterable(batches)
    while few := list(islice(records, _IN_ONE_PROCESS)):
        with checking("its pictures"):
            given = [Picture.model_validate(each) for each in few]
            kept = images.as_kept([each.whole for each in given])
        yield from zip(given, kept, strict=True)


def import_picture(
    campaign: models.Campaign,
    new_id: Callable[[object], str],
    read: tuple[Picture, images.Encoded],
) -> None:
    """Once the characters and the pages are saved."""
    given, image = read
    id = new_id(given.owner) if given.owner else campaign.id
    if page := campaign.pages.filter(id=id).first():
        placed = given.placement.model_dump() | {"order": page.pictures.count()}
        page_pictures.attach(page, image, by_gm=given.by_gm, **placed)
        page_pictures.settle(page)
        return
    picture = pictures.keep(campaign, image, by_gm=given.by_gm)
    free = (owners.filter(id=id, picture=None) for owners in _owners_of_one(campaign))
    with checking("its pictures"):
        if not any(owner.update(picture=picture) for owner in free):
            raise Damaged("a picture has no owner, or its owner has another")


def _owners_of_one(campaign: models.Campaign) -> list[QuerySet[Any]]:
    return [campaign.characters.all(), models.Campaign.objects.filter(id=campaign.id)]
