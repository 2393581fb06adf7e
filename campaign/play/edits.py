"""Saving over a row that someone else may have saved since its form was opened."""

from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from campaign.models.pages import PAGE_TEXT_LIMIT
from campaign.text.merging import clash, merged
from mechanics.errors import Refused

Opened = Mapping[str, str]
"""The fingerprint of each field's value, as it was when the form was opened.

A text that can be merged is there in full too, under its name and `IN_FULL`.
"""
IN_FULL = "-in-full"


class Conflict(Refused):
    REASON = "This was changed while you had it open, so nothing is saved yet."

    def __init__(self, theirs: Mapping[str, Any]) -> None:
        super().__init__(self.REASON)
        self.theirs = theirs
        """What now stands in each field that both have changed."""


def fingerprint(value: object) -> str:
    """The same before and after a value passes untouched through a form."""
    if isinstance(value, datetime):
        value = value.astimezone(UTC).replace(second=0, microsecond=0)
    lines = "" if value is None else "\n".join(str(value).strip().splitlines())
    return sha256(lines.encode()).hexdigest()[:16]


def changes_to(row: object, values: Mapping[str, Any], opened: Opened | None) -> dict[str, Any]:
    """Those `values` that this person changed. Call it under the lock, with a row read there.

    A value that is not in `opened` is saved whatever stands.
    """
    opened = opened or {}
    mine = {name: value for name, value in values.items() if fingerprint(value) != opened.get(name)}
    theirs = {
        name: getattr(row, name)
        for name in mine.keys() & opened.keys()
        if fingerprint(getattr(row, name)) not in (opened[name], fingerprint(mine[name]))
    }
    for name, text in list(theirs.items()):
        base = opened.get(name + IN_FULL)
        if base and len(base) <= 2 * PAGE_TEXT_LIMIT and fingerprint(base) == opened[name]:
            texts = [each.replace("\r\n", "\n").strip() for each in (base, mine[name], text)]
            if not clash(*texts):
                mine[name] = merged(*texts)
                del theirs[name]
    if theirs:
        raise Conflict(theirs)
    return mine
