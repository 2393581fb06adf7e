"""The sheets of an Excel or OpenDocument workbook, as CSV text."""

from collections.abc import Iterator
from pathlib import Path

from campaign.exchange import limits
from campaign.exchange.characters.grids import MOST_COLUMNS, MOST_ROWS
from campaign.serving import capped
from mechanics.errors import Refused

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PROGRAM = Path(__file__).with_name("workbook_sheets.py")
_MEGABYTES = 150
_SECONDS = 10
_TOO_LARGE = (
    "A sheet of this workbook is too large to read. Perhaps it has a stray cell beyond row "
    f"{MOST_ROWS:,} or column {MOST_COLUMNS}. Copy the characters into a new workbook."
)
_UNREADABLE = (
    "This is no workbook that can be read: it is damaged, has a password, or is another kind of "
    "file. Save the sheet as CSV, or as .xlsx or .ods with no password."
)


def sheets_in(data: bytes) -> Iterator[tuple[str, str]]:
    """Names and texts. A sheet that cannot be read is refused only once it is asked for."""
    most = str(limits.CHARACTER_FILE)
    try:
        yield from capped.run(_PROGRAM, data, most, megabytes=_MEGABYTES, seconds=_SECONDS)
    except capped.OverTheCap:
        raise Refused(_TOO_LARGE) from None
    except capped.Failed:
        raise Refused(_UNREADABLE) from None
