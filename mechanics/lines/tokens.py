"""Cutting a line into words, numbers, dice and losses."""

import re
from typing import NamedTuple

_AMOUNT = r"(?:\d{0,3}d\d{1,4}(?:[+-]\d{1,4}\b(?!d))?|\d{1,9})"
_TOKEN = re.compile(
    rf"""(?P<other>\d+(?:/\d+){{2,}}|\d+[.,]\d+)
    |(?P<loss>{_AMOUNT}\ ?/\ ?{_AMOUNT})(?![\w/])
    |(?P<signed>[+-]\ ?{_AMOUNT})%?(?!\w)
    |(?P<amount>{_AMOUNT})(?!\w)
    |(?P<word>[^\W_]+(?:['/-][^\W\d_]+)*)
    |(?P<mark>[^\s(),:_*])""",
    re.VERBOSE | re.IGNORECASE,
)
_GLOSS = re.compile(
    r"""(?<=\b(?:str|con|dex|int|pow|cha|siz|app|edu))\ ?[×x]\ ?5\b
    |\b(?:strength|dexterity|constitution|intelligence|wisdom|charisma)(?=\ \([a-z\ ]+\)\ check)""",
    re.VERBOSE | re.IGNORECASE,
)
"""Books print what a sheet knows already: the ×5 of POW×5, the Wisdom of Wisdom (Insight)."""
_TYPOGRAPHY = str.maketrans("−–’\N{NO-BREAK SPACE}", "--' ")

Phrase = tuple[str, ...]


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    bare = _GLOSS.sub(lambda gloss: " " * len(gloss[0]), text.translate(_TYPOGRAPHY))
    return [
        Token(
            found.lastgroup or "", found[0].casefold().replace(" ", "").rstrip("%"), *found.span()
        )
        for found in _TOKEN.finditer(bare)
    ]


def phrase_of(text: object) -> Phrase:
    return tuple(token.text for token in tokens_of(str(text)))
