"""`[[Name]]` and `[[Name|other words]]`, as they are written."""

import re
from collections.abc import Callable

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


def keys_in(text: str) -> list[str]:
    """Of each name that the text links to, once. Brackets in code are not a link."""
    if "[[" not in text:
        return []
    names = dict.fromkeys(each["name"] for each in _LINK_OR_LITERAL.finditer(text))
    return list(dict.fromkeys(key_of(name) for name in names if name))


def as_labels(text: str) -> str:
    """For wherever a link cannot be followed."""
    return replace_links(text, label_of) if "[[" in text else text


def replace_links(text: str, shown: Callable[[re.Match[str]], str]) -> str:
    return _LINK_OR_LITERAL.sub(lambda each: shown(each) if each["name"] else each[0], text)


def with_name(link: re.Match[str], name: str) -> str:
    """The same words, as a link to another name."""
    return link_to(name).removesuffix("]]") + link.string[link.end("name") : link.end()]


def link_to(name: str) -> str:
    """Brackets and bars cannot stand in a link, and no name's key has them."""
    return f"[[{' '.join(re.sub(r'[][|]', ' ', name).split())}]]"
