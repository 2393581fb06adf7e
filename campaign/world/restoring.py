"""What the GM gets by restoring a page's earlier version.

The GM's part loses nothing, and what has been moved there since stays out of the players' text.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from campaign.models.pages import PageWords
from campaign.text.searching import fold
from campaign.text.wiki_links import LINK, as_labels

_SENTENCE = re.compile(rf"(?:{LINK.pattern}|[^\n.!?。！？])*[.!?。！？]*(?:\[\^\w+\])?[^\S\n]*\n?")


class Restored(NamedTuple):
    values: dict[str, str]
    held_back: list[str]
    """The version's sentences and other names that are now in the GM's part."""


def restored(page: PageWords, version: PageWords) -> Restored:
    secret = _phrases(page.gm_text) | {(word,) for word in _words(page.gm_text)}
    values, held_back = {"name": version.name, "gm_text": _both_parts(page, version)}, []
    for field in ("other_names", "text"):
        public = {tuple(_words(each)) for each in _sentences(getattr(page, field))}
        kept = []
        for sentence in _sentences(getattr(version, field)):
            phrases = _phrases(sentence)
            # Most of it is enough, since it may have been touched up on the way.
            if 2 * len(phrases & secret) > len(phrases) and tuple(_words(sentence)) not in public:
                held_back.append(sentence.strip())
                kept.append("\n" if sentence.endswith("\n") else "")
            else:
                kept.append(sentence)
        values[field] = "".join(kept).rstrip()
    return Restored(values, held_back)


def _both_parts(page: PageWords, version: PageWords) -> str:
    """The present GM's part, and then the paragraphs that only the version's has."""
    present, earlier = (each.gm_text.split("\n\n") for each in (page, version))
    if not set(present) - {"", *earlier}:
        return version.gm_text
    standing = {"", *present}
    return "\n\n".join([*present, *(each for each in earlier if each not in standing)])


def _sentences(text: str) -> list[str]:
    """Joined, they are the text."""
    return [each[0] for each in _SENTENCE.finditer(text)]


def _words(text: str) -> list[str]:
    return fold(as_labels(text)).split()


def _phrases(text: str) -> set[tuple[str, ...]]:
    """Each two words that follow one another, or else the only word."""
    words = _words(text)
    return set(pairwise(words)) or {(word,) for word in words}
