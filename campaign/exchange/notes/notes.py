"""One note: what it is called, and what its front matter says of it."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from campaign.exchange.decoding import decoded
from campaign.exchange.limits import check_size
from campaign.exchange.notes import front_matter, kinds, limits
from campaign.exchange.notes.vaults import File
from campaign.models import Page
from campaign.models.pages import OTHER_NAMES_LIMIT, PAGE_NAME_LIMIT
from campaign.text.wiki_links import as_labels, key_of

PAGE_ID = "frayed"
"""The property by which a note from a GM's download names its page."""
PICTURE_KEYS = ("image", "picture", "portrait", "cover", "banner", "img")

_OPENING_HEADING = re.compile(r"\s*# +(\S.*)\n?")
_SECTIONS = {"about", "appearance", "background", "description", "details", "notes", "overview"}
_SECTIONS |= {"summary", "secret", "secrets", "gm notes", "dm notes"}
_TAG = re.compile(r"(?<!\S)#([\w/-]+)")
# A heading's marks, and whatever follows the start of a comment.
_NOT_OF_A_NAME = re.compile(r"(?:%%|<!--).*|<[^<>]*>|[*`]|\]\([^()]*\)|\[| #+$")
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

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)


@dataclass(frozen=True, slots=True)
class Note:
    heading: Heading
    body: str
    pictures: list[str]
    other_properties: front_matter.Properties
    unread_front_matter: str


def read(file: File) -> Note:
    check_size(file.size, limits.NOTE, "It")
    text = re.sub(r"\r\n?", "\n", decoded(file.read(), "Save it as UTF-8.").text).replace("\0", "")
    properties, unread, body = front_matter.split(text)

    def values(*keys: str) -> list[str]:
        return [value for key in keys for value in properties.get(key, [])]

    path, page_id = PurePosixPath(file.path), "".join(values(PAGE_ID))
    aliases = values("aliases", "alias")
    if page_id:
        names = [*values("title"), *aliases] or [path.stem]
    else:
        opening = _OPENING_HEADING.match(body)
        title = _NOT_OF_A_NAME.sub("", as_labels(opening[1][:1000])).strip() if opening else ""
        names = _names(values("title", "name"), aliases, title, path.stem)
        if opening and opening[1].strip() == names[0]:
            body = body[opening.end() :]
    stated = [each for each in values("kind") if each in Page.Kind.values]
    tags = [*values("tags", "tag"), *_TAG.findall(body)]
    kind = kinds.guess(values("kind", "type", "category"), list(path.parts[:-1]), tags)
    name, *others = dict.fromkeys(each[:PAGE_NAME_LIMIT].strip() or "Untitled" for each in names)
    heading = Heading(file.path, name, _that_fit(others), kind, bool(stated), page_id)
    ignored = _UNDERSTOOD | _OBSIDIANS_OWN
    rest = {key: each for key, each in properties.items() if each and key not in ignored}
    return Note(heading, body, values(*PICTURE_KEYS), rest, unread)


def is_slug(stem: str) -> bool:
    """As in `ida-willow`, which nobody would want for a name."""
    return " " not in stem and (stem.islower() or "_" in stem)


def _names(titles: list[str], aliases: list[str], heading: str, stem: str) -> list[str]:
    """The likeliest first, and none that only spells an earlier one differently."""
    headings = [heading] if heading and key_of(heading) not in _SECTIONS else []
    if is_slug(stem):
        names = [*titles, *(aliases or headings)] or [stem]
    else:
        names = [*(titles or headings), stem, *aliases]
    by_key: dict[str, str] = {}
    for name in names:
        if "{{" not in name and "<%" not in name:  # A template's blanks.
            by_key.setdefault(key_of(name), name)
    return list(by_key.values()) or [stem]


def _that_fit(names: list[str]) -> tuple[str, ...]:
    while len("\n".join(names)) > OTHER_NAMES_LIMIT:
        names.pop()
    return tuple(names)
