"""Keeping a footnote with the words that cite it, when a note is divided."""

import re

_CITED = re.compile(r"\[\^([^\[\]\s]{1,100})\](?!:)")
_FOOTNOTE = re.compile(r"^\[\^([^\[\]\s]{1,100})\]:.*(?:\n++(?:  |\t).*)*+\n?", re.MULTILINE)


def handed_over(giver: str, taker: str) -> tuple[str, str]:
    """Both texts, after `taker` has been given the footnotes that only it cites."""
    wanted = set(_CITED.findall(taker)) - set(_CITED.findall(giver))
    moved = [each[0].rstrip() for each in _FOOTNOTE.finditer(giver) if each[1] in wanted]
    if not moved:
        return giver, taker
    left = _FOOTNOTE.sub(lambda each: "" if each[1] in wanted else each[0], giver)
    return left.rstrip(), "\n\n".join([taker, *moved])
