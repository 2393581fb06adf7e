"""One note: what it is called, and what its front matter says of it."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from campaign.exchange.decoding import Decoder
from campaign.exchange.limits import check_size
from campaign.exchange.notes import front_matter, kinds, limits, titles
from campaign.exchange.notes.vaults import File
from campaign.models import Page
from campaign.models.pages import OTHER_NAMES_LIMIT, PAGE_NAME_LIMIT

PAGE_ID = "frayed"
"""The property by which a note from a GM's download names its page."""
PICTURE_KEYS = ("image", "picture", "portrait", "cover", "banner", "img")

_TAG = re.compile(r"(?<!\S)#([\w/-]+)")
_UNDERSTOOD = {PAGE_ID, "title", "name", "alias", "aliases", "kind", "tag", "tags", *PICTURE_KEYS}
_OBSIDIANS_OWN = {"cssclass", "cssclasses", "obsidianuimode", "obsidianeditingmode", "publish"}


@dataclass(frozen=True, slots=True)
class Heading:
    """All that is remembered of a note while the others are read."""

    path: str
    name: str
    other_names: tuple[str, ...]
    kind: str
    kind_is_stated: bool
    page_id: str
    style: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)


@dataclass(frozen=True, slots=True)
class Note:
    heading: Heading
    body: str
    pictures: list[str]
    properties: front_matter.Properties
    other_properties: front_matter.Properties
    unread_front_matter: str


def read(file: File, decoder: Decoder) -> Note:
    check_size(file.size, limits.NOTE, "It")
    text = re.sub(r"\r\n?", "\n", decoder.text(file.read(), "Save it as UTF-8.")).replace("\0", "")
    properties, unread, body = front_matter.split(text)

    def values(*keys: str) -> list[str]:
        return [value for key in keys for value in properties.get(key, [])]

    path, page_id = PurePosixPath(file.path), "".join(values(PAGE_ID))
    aliases = values("aliases", "alias")
    if page_id:
        names = [*values("title"), *aliases] or [path.stem]
    else:
        names = titles.names_of(path.stem, values("title", "name"), aliases, body)
        body = titles.without_title(body, names[0])
    stated = [each for each in values("kind") if each in Page.Kind.values]
    tags = [*values("tags", "tag"), *_TAG.findall(body)]
    kind = kinds.guess(values("kind", "type", "category"), list(path.parts[:-1]), tags)
    name, *others = dict.fromkeys(each[:PAGE_NAME_LIMIT].strip() or "Untitled" for each in names)
    style = next(
        (each for each in map(str.lower, values("style")) if each in Page.Style.values), ""
    )
    style = style if kind == Page.Kind.HANDOUT else ""
    heading = Heading(file.path, name, _that_fit(others), kind, bool(stated), page_id, style)
    ignored = _UNDERSTOOD | _OBSIDIANS_OWN | ({"style"} if style else set())
    rest = {key: each for key, each in properties.items() if each and key not in ignored}
    return Note(heading, body, values(*PICTURE_KEYS), properties, rest, unread)


def _that_fit(names: list[str]) -> tuple[str, ...]:
    while len("\n".join(names)) > OTHER_NAMES_LIMIT:
        names.pop()
    return tuple(names)
