"""`[[Name]]` and `[[Name|other words]]`, as they are written."""

import re
from collections.abc import Callable, Mapping

from campaign.text.searching import fold

LONGEST_NAME = 200

# In a table, the bar is written with a backslash.
LINK = re.compile(
    rf"\[\[(?! *[\]|])(?P<name>[^\[\]|\n]{{1,{LONGEST_NAME}}}?)"
    r"(?:\\?\|(?P<words>[^\[\]\n]{0,500}))?\]\]"
)
_LINK_OR_LITERAL = re.compile(rf"(?s:```.*?```)|`[^`\n]+`|\\\[|{LINK.pattern}")


def key_of(name: str) -> str:
    """Equal for names that differ only in case, accents and punctuation."""
    return (fold(name) or name.replace("\0", "").strip())[:LONGEST_NAME]


def label_of(link: re.Match[str]) -> str:
    return (link["words"] or "").strip() or link["name"].strip()


def links_in(text: str) -> list[re.Match[str]]:
    """`[[Name]]` in code or after a backslash is no link.

    `[[Name|other words]]` is one wherever it stands, because its name may be a secret.
    """
    if "[[" not in text:
        return []
    in_prose = {each.start() for each in _LINK_OR_LITERAL.finditer(text) if each["name"]}
    return [link for link in LINK.finditer(text) if link["words"] or link.start() in in_prose]


def keys_in(text: str) -> list[str]:
    """The key of each name that the text links to, once."""
    names = dict.fromkeys(link["name"] for link in links_in(text))
    return list(dict.fromkeys(map(key_of, names)))


def as_labels(text: str) -> str:
    """The text with each link as its label, for wherever a link cannot be followed."""
    return replace_links(text, label_of)


def replace_links(text: str, shown: Callable[[re.Match[str]], str]) -> str:
    return spliced(text, {link.span(): shown(link) for link in links_in(text)})


def spliced(text: str, changes: Mapping[tuple[int, int], str]) -> str:
    """The text with other words in the place of each span. The spans must not overlap."""
    parts, place = [], 0
    for (start, end), words in sorted(changes.items()):
        parts += [text[place:start], words]
        place = end
    return "".join([*parts, text[place:]])


def with_name(link: re.Match[str], name: str) -> str:
    """The same words, as a link to another name."""
    return link_to(name).removesuffix("]]") + link.string[link.end("name") : link.end()]


def link_to(name: str) -> str:
    """Brackets and bars cannot stand in a link, and no name's key has them."""
    return f"[[{' '.join(re.sub(r'[][|]', ' ', name).split())}]]"
