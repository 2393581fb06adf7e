"""Whom each bond is with. It is kept beside the state, so that pages need no query for it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID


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

COLUMNS = ("to_character", "to_page__deleted", *(f"to_page__{n}" for n in PointedPage._fields))
"""The columns that say whom a bond is with. They give a row for each of a page's chosen readers."""


def pointers_in(rows: Iterable[Sequence[Any]]) -> dict[str, Pointer]:
    """Read rows of a bond's id and its `COLUMNS`. A bond whose page is deleted points at nobody."""
    pointers: dict[str, Pointer] = {}
    readers: dict[UUID, set[int]] = defaultdict(set)
    for id, character_id, deleted, page_id, *values, reader in rows:
        if character_id:
            pointers[id] = str(character_id)
        elif page_id and not deleted:
            readers[page_id] |= {reader} - {None}
            pointers[id] = PointedPage._make([page_id, *values, frozenset(readers[page_id])])
    return pointers
