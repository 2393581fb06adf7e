"""How a file names things, and changing the ids wherever a game has put them."""

import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaign.models import Campaign

ID_PATTERN = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

_is_id = re.compile(ID_PATTERN).fullmatch
_WORDS = frozenset(
    {
        "name",
        "note",
        "pitch",
        "epitaph",
        "biography",
        "gm_notes",
        "gear",
        "title",
        "text",
        "notes",
        "scratch_pad",
    }
)


def places_of(rows: QuerySet[Any]) -> dict[UUID, int]:
    """Each row's place in its list, from 1, by which a file names those that have no id there."""
    return {id: place for place, id in enumerate(rows.values_list("id", flat=True), 1)}


def other_link_sources(campaign: Campaign) -> set[UUID]:
    """What has an id in the file and can hold a link, besides pages and characters."""
    owners = (campaign.adventures, campaign.clues, campaign.disorders)
    return {id for rows in owners for id in rows.values_list("id", flat=True)}


def with_ids(value: Any, new_id: Callable[[str], str]) -> Any:
    """A copy of JSON data. Keys are visited in order, since PostgreSQL keeps none."""
    if isinstance(value, str):
        return new_id(value) if _is_id(value) else value
    if isinstance(value, dict):
        return {
            key: value[key] if key in _WORDS else with_ids(value[key], new_id)
            for key in sorted(value)
        }
    if isinstance(value, list):
        return [with_ids(item, new_id) for item in value]
    return value
