"""What a note is called: by its properties, its opening heading or its file."""

import re

from campaign.exchange.notes.secret_titles import is_secret
from campaign.text.wiki_links import as_labels, key_of

_OPENING_HEADING = re.compile(r"\s*# +(\S.*)\n?")
_TOP_HEADING = re.compile(r"^# +\S", re.MULTILINE)
_SECTIONS = {"about", "appearance", "background", "description", "details", "notes", "overview"}
_SECTIONS |= {"summary", "goals", "allies", "history", "personality", "relationships", "stats"}
# A heading's marks, and whatever follows the start of a comment.
_NOT_OF_A_NAME = re.compile(r"(?:%%|<!--).*|<[^<>]*>|[*`]|\]\([^()]*\)|\[| #+$")
_NOTIONS_ID = re.compile(r" [0-9a-f]{32}$")
_SAYS_NOTHING = re.compile(r"(?:untitled)?[\W\d]*", re.IGNORECASE)


def names_of(stem: str, titles: list[str], aliases: list[str], body: str) -> list[str]:
    """The likeliest first, and none that only spells an earlier one differently."""
    headings, own = _title_in(body, stem), without_id(stem)
    if own != stem:  # Notion shortens a title to make the file's name.
        names = [*(titles or headings or [own]), *aliases]
    elif is_slug(stem):
        names = [*titles, *(aliases or headings)] or [stem]
    else:
        names = [*(titles or headings), stem, *aliases]
    by_key: dict[str, str] = {}
    for name in names:
        if "{{" not in name and "<%" not in name:  # A template's blanks.
            by_key.setdefault(key_of(name), name)
    return list(by_key.values()) or [own]


def without_title(body: str, name: str) -> str:
    opening = _OPENING_HEADING.match(body)
    return body[opening.end() :] if opening and opening[1].strip() == name else body


def without_id(name: str) -> str:
    """Notion puts one after the name of each file and folder."""
    return _NOTIONS_ID.sub("", name)


def is_slug(stem: str) -> bool:
    """Whether a file's name is like `ida-willow`, which nobody would want for a title."""
    return " " not in stem and (stem.islower() or "_" in stem)


def _title_in(body: str, stem: str) -> list[str]:
    """The opening heading, unless it only begins the first section."""
    opening = _OPENING_HEADING.match(body)
    title = _NOT_OF_A_NAME.sub("", as_labels(opening[1][:1000])).strip() if opening else ""
    if not title or _NOTIONS_ID.search(stem):
        return [title] if title else []
    if key_of(title) in _SECTIONS or is_secret(title):
        return []
    said, filed = (set(key_of(each.replace("_", " ")).split()) for each in (title, stem))
    is_alone = len(_TOP_HEADING.findall(body)) == 1
    needs_a_name = is_slug(stem) or _SAYS_NOTHING.fullmatch(stem)
    return [title] if filed <= said or (is_alone and (needs_a_name or said <= filed)) else []
