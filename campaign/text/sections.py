"""The headings of a Markdown text, and the sections that they begin."""

import re
from collections.abc import Iterator
from typing import NamedTuple

FENCE = re.compile(r"[ \t]*(?P<marks>`{3,}(?=[^`]*$)|~{3,})[ \t]*(?P<language>[\w-]*)")
BOLD = 7
"""The level of a line that is all in bold, which people use as a heading too."""

_HASHED = re.compile(r" {0,3}(#{1,6})(?:[ \t]+|(?<=##)(?=[^#]))(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|-+)\s*")
_LIST_ITEM_OR_RULE = re.compile(r"\s*(?:[-*+>|] |\d+[.)] |[-=*_]+\s*$|$)")
_ALL_BOLD = re.compile(r"[^\w*|>+-]{0,5}(\*\*|__)((?:(?!\1).){1,200})\1\W{0,5}")


class Title(NamedTuple):
    words: str
    level: int
    lines: int = 1


def title_at(line: str, following: str) -> Title | None:
    if hashed := _HASHED.match(line):
        return Title(hashed[2].strip(), len(hashed[1]))
    if (underline := _UNDERLINE.fullmatch(following)) and not _LIST_ITEM_OR_RULE.match(line):
        return Title(line.strip(), 1 if underline[1] else 2, lines=2)
    if bold := _ALL_BOLD.fullmatch(line):
        return Title(line.replace(bold[1], "").strip(), BOLD)
    return None


def closes(fence: re.Match[str], line: str) -> bool:
    marks = line.strip()
    return marks.startswith(fence["marks"]) and not marks.strip(fence["marks"][0])


def sections_of(text: str) -> Iterator[str]:
    """Each starts at a heading of any level, but for the first. Joined, they are the text."""
    lines = text.split("\n")
    start, fence = 0, None
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if fence:
            fence = None if closes(fence, line) else fence
        elif not (fence := FENCE.match(line)) and number and title_at(line, following):
            yield "\n".join([*lines[start:number], ""])
            start = number
    yield "\n".join(lines[start:])
