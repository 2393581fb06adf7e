"""Checks in running text, as books print them: `a Sanity roll (1/1D8)`, `DC 15 Wisdom save`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mechanics.lines.reading import Reader
from mechanics.lines.spellings import FILLERS, Check
from mechanics.lines.tokens import Token, tokens_of

MOST_LOOKS = 300
"""The most candidates read in one text."""
_REACH = 6
"""How many tokens a check can have on each side of its marker."""
_MARKER = re.compile(r"\b(?:SAN|(?i:sanity|roll|check|test|save|saving|level))\b")
"""Without one of these, `1/2` is a fraction and `Search` is a verb."""
_LOOSE_ENDS = frozenset({"a", "an", "the", "from", "at"})


class Found(NamedTuple):
    start: int
    end: int
    line: str
    """Which the reader reads as `check`."""
    check: Check


def checks_in(reader: Reader, text: str) -> list[Found]:
    markers = {each.start() for each in _MARKER.finditer(text)}
    if not markers:
        return []
    tokens, words = tokens_of(text), FILLERS.union(*(each.words for each in reader.spellings))
    places = [place for place, token in enumerate(tokens) if token.start in markers]
    found: list[Found] = []
    for place in places[:MOST_LOOKS]:
        after = found[-1].end if found else 0
        if tokens[place].start >= after:
            before = [
                each for each in tokens[max(0, place - _REACH) : place] if each.start >= after
            ]
            left = _run(text, [tokens[place], *reversed(before)], words)[::-1]
            right = _run(text, tokens[place : place + _REACH + 1], words)
            if check := _longest(reader, text, [*left, *right[1:]], len(left) - 1):
                found.append(check)
    return found


def _run(text: str, tokens: Sequence[Token], words: frozenset[str]) -> list[Token]:
    """The leading tokens, for as long as they could belong to a check and stay on one line."""
    run = [tokens[0]]
    for token in tokens[1:]:
        between = text[min(token.end, run[-1].end) : max(token.start, run[-1].start)]
        if "\n" in between or not (
            token.text in words or token.kind in ("loss", "signed", "amount")
        ):
            break
        run.append(token)
    return run


def _longest(reader: Reader, text: str, tokens: Sequence[Token], marker: int) -> Found | None:
    spans = (tokens[a:b] for a in range(marker + 1) for b in range(marker + 1, len(tokens) + 1))
    for span in sorted(spans, key=len, reverse=True):
        if {span[0].text, span[-1].text} & _LOOSE_ENDS or len(
            checks := reader.checks_for(span)
        ) != 1:
            continue
        start, end = span[0].start, span[-1].end
        if _is_printed_as_a_check(checks[0], span, text[start:end]):
            unclosed = text.count("(", start, end) - text.count(")", start, end)
            end += unclosed > 0 and text.startswith(")", end)
            start -= unclosed < 0 and text.endswith("(", 0, start)
            return Found(start, end, text[start:end], checks[0])
    return None


def _is_printed_as_a_check(check: Check, span: Sequence[Token], written: str) -> bool:
    words = {token.text for token in span}
    if any(token.kind == "loss" for token in span):
        return "SAN" in written or "sanity" in words
    if "level" in words:
        return "level" in check.inputs and len(check.inputs) > 1
    says_to_roll = words & {"roll", "check", "test", "save", "saving"}
    names_something = any(each.kind == "word" and each.text not in FILLERS for each in span)
    is_a_throw = "Throw" in check.inputs.values() and "saving" not in words  # The skill.
    return bool(check.action.rolls and says_to_roll and (names_something or is_a_throw))
