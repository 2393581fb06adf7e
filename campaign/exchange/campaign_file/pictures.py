"""Pictures in a campaign file: a long list, in which each names its owner."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Base64Bytes

from campaign import models
from campaign.exchange.campaign_file.audit import Damaged, checking
from campaign.exchange.campaign_file.schema import Id, Part, Values
from campaign.play.pictures import check_room
from campaign.store import images

_IN_ONE_PROCESS = 8
"""Starting the decoder takes longer than reading one picture."""


class Picture(Part):
    owner: Id | None
    """A character or a page. The cover has none."""
    by_gm: bool
    whole: Base64Bytes


def export_pictures(
    campaign: models.Campaign, owner_ids: Sequence[UUID], numbered: Callable[[str], str]
) -> Iterator[list[Values]]:
    """The pictures of the campaign, characters and pages. One at a time is held in memory."""
    illustrated = {
        id: owners
        for owners in _owners(campaign)
        for id in owners.exclude(picture=None).values_list("id", flat=True)
    }
    for id in filter(illustrated.__contains__, (campaign.id, *owner_ids)):
        owner = None if id == campaign.id else numbered(str(id))
        row = illustrated[id].filter(id=id).exclude(picture=None)
        yield [
            {"owner": owner, "by_gm": by_gm, "whole": b64encode(whole).decode()}
            for by_gm, whole in row.values_list("picture__by_gm", "picture__whole")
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
    picture = campaign.pictures.create(by_gm=given.by_gm, size=len(image.whole), **image._asdict())
    id = new_id(given.owner) if given.owner else campaign.id
    free = (owners.filter(id=id, picture=None) for owners in _owners(campaign))
    with checking("its pictures"):
        if not any(owner.update(picture=picture) for owner in free):
            raise Damaged("a picture has no owner, or its owner has another")
    check_room(campaign, by_gm=given.by_gm)


def _owners(campaign: models.Campaign) -> list[QuerySet[Any]]:
    itself = models.Campaign.objects.filter(id=campaign.id)
    return [campaign.pages.all(), campaign.characters.all(), itself]
