"""The buttons that add, remove and move the rows of a part's lists, and pasted entries."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign.web.game_editor.kinds import Data, worsening
from campaign.web.game_editor.layout import Group, Listing
from mechanics.custom.schema import MOST_POINTS, MOST_ROWS, Row
from mechanics.errors import Refused
from mechanics.pasted import BETWEEN_CELLS, entries_in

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
    """Lines keep their own numbers if all have one, and are numbered from 1 if none has."""
    entries = entries_in(text.splitlines())
    if len(entries) > MOST_ROWS:
        raise Refused(f"A table can have {MOST_ROWS} entries at most.", "pasted")
    bare = [entry for entry in entries if entry.low is None]
    if bare and any(entry.is_numbered for entry in entries):
        reason = f"Line {bare[0].line} has no number. Number every line, or none."
        raise Refused(reason, "pasted")
    rows = []
    for place, entry in enumerate(entries, 1):
        cells = BETWEEN_CELLS.split(entry.whole if bare else entry.after_number)
        words = ": ".join(filter(None, map(str.strip, cells)))
        if len(words) > _LONGEST_ENTRY:
            raise Refused(f"Line {entry.line} is over {_LONGEST_ENTRY} characters long.", "pasted")
        span = {} if entry.high is None else {"high": entry.high}
        rows.append({"low": place if bare else entry.low, "text": words, **span})
    return rows
