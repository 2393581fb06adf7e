"""The buttons that add, remove and move the rows of a part's lists, and pasted entries."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from campaign.web.game_editor.kinds import Data, worsening
from campaign.web.game_editor.layout import Group, Listing
from mechanics.custom.schema import MOST_POINTS, MOST_ROWS, Row
from mechanics.errors import Refused

_NUMBERED = re.compile(r"(-?\d{1,3})(?:\s*(?:[-–—]|to)\s*(\d{1,3}))?[.:)]?\s+(.+)")
_LONGEST_ENTRY = Row.model_json_schema()["properties"]["text"]["maxLength"]


class _Rows(NamedTuple):
    listing: Listing
    parts: list[Data]


def _lists(group: Group, part: Data) -> dict[str, _Rows]:
    """Each of the part's own lists, to be changed in place, by its path."""
    found = {}
    for listing in (each for each in group.entries if isinstance(each, Listing)):
        parts = part.setdefault(listing.question.name, [])
        found[listing.counter.name] = _Rows(listing, parts)
        for inner, each in zip(listing.groups, parts, strict=True):
            found |= _lists(inner, each)
    return found


def press(buttons: Mapping[str, object], root: Group, part: Data, game: Data) -> str:
    """Changes `part`, and gives the path of the place to look at. With no button, that is empty."""
    lists = _lists(root, part)
    if (path := str(buttons.get("add"))) in lists and lists[path].listing.has_room:
        listing, parts = lists[path]
        # The last outcome is the one that happens when no other does.
        index = max(0, len(parts) - 1) if listing.question.name == "outcomes" else len(parts)
        parts.insert(index, _new_row(listing.question.name, parts, game))
        return f"{path}-{index}"
    for path, (listing, parts) in lists.items():
        for index, group in enumerate(listing.groups):
            if buttons.get("remove") == group.path:
                del parts[index]
                return path
            if buttons.get("raise") == group.path and index:
                parts.insert(index - 1, parts.pop(index))
                return f"{path}-{index - 1}"
    return ""


def _new_row(name: str, others: list[Data], game: Data) -> Data:
    if name == "rows":
        last = max((row.get(end, 0) for row in others for end in ("low", "high")), default=0)
        return {"low": min(last + 1, MOST_POINTS)}
    return worsening(game) if name in ("effects", "before") else {}


def pasted_rows(text: str) -> list[Data]:
    """Lines keep their own numbers if all have one. Otherwise they are numbered from 1."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_ROWS:
        raise Refused(f"A table can have {MOST_ROWS} entries at most.", "pasted")
    numbered = [found for line in lines if (found := _NUMBERED.fullmatch(line))]
    rows: list[Data] = [{"low": number, "text": line} for number, line in enumerate(lines, 1)]
    if len(numbered) == len(lines):
        rows = [
            {"low": _number(low), "text": entry} | ({"high": _number(high)} if high else {})
            for low, high, entry in (each.groups() for each in numbered)
        ]
    for number, row in enumerate(rows, 1):
        if len(row["text"]) > _LONGEST_ENTRY:
            raise Refused(f"Line {number} is over {_LONGEST_ENTRY} characters long.", "pasted")
    return rows


def _number(text: str) -> int:
    """Books print the 100 of percentile dice as 00."""
    return 100 if text == "00" else int(text)
