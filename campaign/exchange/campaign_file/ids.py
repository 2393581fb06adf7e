"""Changing the ids in a campaign's data, wherever a game has put them."""

import re
from collections.abc import Callable
from typing import Any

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
