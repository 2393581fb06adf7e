"""Lists and tables as people paste them from a book, a spreadsheet or Markdown."""

import re
from collections.abc import Iterable
from typing import NamedTuple

BETWEEN_CELLS = re.compile(r"[\t|]")
_BULLET = re.compile(r"^[-*•]\s+")
_UNDER_A_HEADER = re.compile(r"[\s|:]*-{3}[\s|:-]*")
_DIE_COLUMN = re.compile(r"(?:\d*d(?:\d+|%)|roll|dice|die|no\.|#)\s*[\t|]", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?P<low>-?\d{1,3})"
    r"(?P<span>\s*(?:[-–—]|to)\s*(?P<high>\d{1,3})|\+| or (?:more|higher|less|lower))?"
    r"(?P<mark>[.):]?\s*[\t|]|[.):]\s| )\s*(?P<text>.+)"
)


class Entry(NamedTuple):
    line: int
    whole: str
    """The line with the number in front, which may be a part of its name."""
    low: int | None = None
    high: int | None = None
    after_number: str = ""
    is_numbered: bool = False
    """Its punctuation or its neighbours show that the number counts the list."""

    @property
    def text(self) -> str:
        return self.after_number if self.is_numbered else self.whole

    def leads_to(self, later: "Entry") -> bool:
        last = self.low if self.high is None else self.high
        return last is not None and last + 1 == later.low


def entries_in(lines: Iterable[str]) -> list[Entry]:
    """Leaves out empty lines, bullets and a header that Markdown or a die's name marks."""
    entries: list[Entry] = []
    for number, line in enumerate(lines, 1):
        plain = _BULLET.sub("", line.strip().strip("| "))
        if _UNDER_A_HEADER.fullmatch(line):
            entries = [] if len(entries) == 1 else entries
        elif plain and (entries or not _DIE_COLUMN.match(plain)):
            entries.append(_entry(number, plain))
    for index in range(1, len(entries)):
        if entries[index - 1].leads_to(entries[index]):
            for each in index - 1, index:
                entries[each] = entries[each]._replace(is_numbered=True)
    return entries


def name_and_effect(line: str) -> tuple[str, str]:
    name, *effect = re.split(r": | [-–—] |[\t|]", line, maxsplit=1)
    return name.strip(), "".join(effect).strip()


def _entry(number: int, line: str) -> Entry:
    if not (found := _NUMBERED.fullmatch(line)):
        return Entry(number, line)
    high = _face(found["high"]) if found["high"] else None
    is_marked = bool(found["span"]) or found["mark"] != " "
    return Entry(number, line, _face(found["low"]), high, found["text"], is_marked)


def _face(text: str) -> int:
    """Books print the 100 of percentile dice as 00."""
    return 100 if text == "00" else int(text)
