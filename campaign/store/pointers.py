"""Whom each bond is with. It is kept beside the state, so that pages need no query for it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaign.models import Bond, Campaign


class PointedPage(NamedTuple):
    id: UUID
    name: str
    audience: str
    keeper_id: int | None
    picture_id: UUID | None
    fate: str
    fate_session: int
    readers: frozenset[int]


Pointer = PointedPage | str
"""A page, or the id of a character."""

_OF_THE_PAGE = [f"to_page__{name}" for name in PointedPage._fields]


def read_pointers(campaigns: Sequence[Campaign]) -> dict[UUID, dict[str, Pointer]]:
    """Whom bonds point at, by campaign and bond. One whose page is deleted points at nobody."""
    rows = _bonds(campaigns=[each.id for each in campaigns])
    pointers: dict[UUID, dict[str, Pointer]] = defaultdict(dict)
    readers: dict[UUID, set[int]] = defaultdict(set)
    # A bond has a row for each of its page's chosen readers.
    for campaign_id, id, character_id, deleted, page_id, *values, reader in rows:
        if character_id:
            pointers[campaign_id][str(id)] = str(character_id)
        elif page_id and not deleted:
            readers[page_id] |= {reader} - {None}
            page = PointedPage._make([page_id, *values, frozenset(readers[page_id])])
            pointers[campaign_id][str(id)] = page
    return pointers


def _bonds(*, campaigns: Sequence[UUID]) -> QuerySet[Bond, Any]:
    bonds = Bond.objects.filter(campaign__in=campaigns, undone=False)
    return bonds.values_list("campaign", "id", "to_character", "to_page__deleted", *_OF_THE_PAGE)
