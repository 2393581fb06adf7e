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
_TYPOGRAPHY = str.maketrans("−–’\N{NO-BREAK SPACE}", "--' ")

Phrase = tuple[str, ...]


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    return [
        Token(
            found.lastgroup or "", found[0].casefold().replace(" ", "").rstrip("%"), *found.span()
        )
        for found in _TOKEN.finditer(text.translate(_TYPOGRAPHY))
    ]


def phrase_of(text: object) -> Phrase:
    return tuple(token.text for token in tokens_of(str(text)))
