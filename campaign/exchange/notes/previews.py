"""What importing a vault would do, as the GM is told it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID, uuid4

from django.utils.text import Truncator

from campaign.exchange.notes.drafts import Words
from campaign.exchange.notes.remarks import Remarks
from campaign.models import Page
from campaign.text.wiki_links import as_labels
from mechanics.wording import counted

_ENTRIES_SHOWN = 10
_LINES_SHOWN = 10
_LONGEST_LINE = 300


class Entry(NamedTuple):
    name: str
    path: str
    kind: str
    pictures: int = 0
    has_gm_part: bool = False
    overwrites_edits: bool = False
    news: tuple[str, ...] = ()
    """What players would read that they cannot now."""


@dataclass
class Preview:
    upload: UUID = field(default_factory=uuid4)
    made: list[Entry] = field(default_factory=list)
    updated: list[Entry] = field(default_factory=list)
    shared: list[Entry] = field(default_factory=list)
    """Updates that players would see, which need the GM's consent."""
    deleted: list[Entry] = field(default_factory=list)
    unchanged: int = 0
    remarks: Remarks = field(default_factory=Remarks)

    @property
    def changes_anything(self) -> bool:
        return bool(self.made or self.updated or self.shared)

    @property
    def is_short(self) -> bool:
        return len(self.made) + len(self.updated) <= _ENTRIES_SHOWN

    @property
    def kinds(self) -> list[str]:
        counts = Counter(entry.kind for entry in self.made)
        return [
            counted(counts[kind], kind, "people" if kind == Page.Kind.PERSON else "")
            for kind in Page.Kind.values
            if counts[kind]
        ]


def news_in(words: Words, page: Page, of_pictures: list[str]) -> tuple[str, ...]:
    known = {page.name, *page.other_names.splitlines(), *as_labels(page.text).splitlines()}
    names = [words.name, *words.other_names.splitlines()]
    lines = [f"The name “{name}”" for name in names if name not in known]
    lines += of_pictures
    lines += [line for line in as_labels(words.text).splitlines() if line and line not in known]
    shown = [Truncator(line).chars(_LONGEST_LINE) for line in lines[:_LINES_SHOWN]]
    more = [f"… and {counted(len(lines) - len(shown), 'more line')}"] if lines[len(shown) :] else []
    return (*shown, *more) or ("Nothing new, but its lines, links, pictures or look change.",)
