"""What the GM checks before players first read an imported page.

An import tells secrets by their titles and marks, and so cannot know them all.
"""

from collections.abc import Collection
from hashlib import sha256
from math import ceil
from typing import NamedTuple
from uuid import UUID

from campaign.models import Page, PagePicture
from campaign.models.page_pictures import SECTION_LIMIT
from campaign.models.pages import PageWords
from campaign.text.sections import sections_of
from campaign.text.wiki_links import as_labels
from mechanics.errors import Refused

_MOST_SECTIONS = 200


class Unreviewed(Refused):
    def __init__(self, page: Page) -> None:
        super().__init__(f"{page.name} came from your notes. First check what players will read.")
        self.page = page


class Passage(NamedTuple):
    """A section of a page's text, or its other names."""

    words: str
    is_names: bool = False

    @property
    def key(self) -> str:
        return _digest(self.as_typed)

    @property
    def as_typed(self) -> str:
        if self.is_names:
            return f"Also called {', '.join(self.words.splitlines())}"
        return self.words.replace("\r\n", "\n").rstrip().lstrip("\n")

    @property
    def as_read(self) -> str:
        return as_labels(self.as_typed)

    def held(self, picture: PagePicture) -> bool:
        """Whether the note showed this picture here."""
        lines = [] if self.is_names else self.words.split("\n")
        return bool(picture.section) and picture.section in map(section_of, lines)


def awaits_review(page: Page) -> bool:
    return bool(page.imported_from) and not page.reviewed and page.audience == Page.Audience.GM


def require_review(page: Page) -> None:
    """Call it under the lock, before any write that gives a page readers."""
    if awaits_review(page):
        raise Unreviewed(page)


def passages_of(page: PageWords) -> list[Passage]:
    sections = list(sections_of(page.text))
    step = ceil(len(sections) / _MOST_SECTIONS)
    texts = ("".join(sections[start : start + step]) for start in range(0, len(sections), step))
    passages = [Passage(page.other_names, is_names=True), *map(Passage, texts)]
    return [each for each in passages if each.words.strip()]


def pictures_of(page: Page) -> list[PagePicture]:
    return list(page.pictures.filter(gm_only=False))


def picture_key(picture: PagePicture) -> str:
    return _digest(f"{picture.picture_id} {picture.caption}")


def keys_of(page: Page) -> list[str]:
    """They stand for all that a review shows, the name included."""
    passages = (each.key for each in passages_of(page))
    return [_digest(page.name), *passages, *map(picture_key, pictures_of(page))]


def withheld_pictures(page: Page, keys: Collection[str]) -> list[UUID]:
    """Those that have one of these keys, or that stood in a passage that has."""
    passages = [each for each in passages_of(page) if each.key in keys]
    return [
        picture.picture_id
        for picture in pictures_of(page)
        if picture_key(picture) in keys or any(each.held(picture) for each in passages)
    ]


def section_of(text: str) -> str:
    """What a picture remembers of the section that it stood in."""
    return text.strip().partition("\n")[0].strip()[:SECTION_LIMIT]


def withholding(page: PageWords, keys: Collection[str]) -> dict[str, str]:
    """The values that move these passages to the GM's part. Empty if the page has none of them."""
    passages = passages_of(page)
    withheld = [each.as_typed for each in passages if each.key in keys]
    if not withheld:
        return {}
    left = [each for each in passages if each.key not in keys]
    values = {
        "other_names": "".join(each.words for each in left if each.is_names),
        "text": "".join(each.words for each in left if not each.is_names).rstrip(),
        "gm_text": "\n\n".join(filter(None, [*withheld, page.gm_text])),
    }
    return {name: value for name, value in values.items() if value != getattr(page, name)}


def _digest(words: str) -> str:
    return sha256(words.encode()).hexdigest()[:16]
