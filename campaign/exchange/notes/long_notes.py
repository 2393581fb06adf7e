"""A note that is too long for one page, as several that link to each other."""

from itertools import permutations, zip_longest

from campaign.exchange.notes.drafts import Words
from campaign.exchange.notes.footnotes import handed_over
from campaign.models.pages import PAGE_NAME_LIMIT, PAGE_TEXT_LIMIT
from campaign.text.wiki_links import link_to

_WITH_FOOTNOTES = PAGE_TEXT_LIMIT - 1000
"""The rest is room for the links between parts."""
_PART = PAGE_TEXT_LIMIT * 4 // 5
_BREAKS = ("\n# ", "\n## ", "\n### ", "\n\n", "\n", " ")
_MOST_WITH_FOOTNOTES = 15


def is_too_long(words: Words) -> bool:
    return max(len(words.text), len(words.gm_text)) > PAGE_TEXT_LIMIT


def part_path(path: str, number: int) -> str:
    """What a part is remembered by. No note has it, since a note's path ends in `.md`."""
    return f"{path}#{number}"


def in_parts(words: Words, name_for_links: str) -> list[Words]:
    texts, gm_texts = _divided(words.text), _divided(words.gm_text)
    count, stem = max(len(texts), len(gm_texts)), name_for_links[: PAGE_NAME_LIMIT - 20]
    names = [name_for_links, *(f"{stem} (part {number})" for number in range(2, count + 1))]
    parts = zip_longest(names, _linked(texts, names), _linked(gm_texts, names), fillvalue="")
    first, *others = (Words(name, "", text, gm_text) for name, text, gm_text in parts)
    return [first._replace(name=words.name, other_names=words.other_names), *others]


def _divided(text: str) -> list[str]:
    if len(text) <= PAGE_TEXT_LIMIT:
        return [text]
    pieces, start = [], 0
    while len(text) - start > _PART:
        places = (text.rfind(each, start + _PART // 2, start + _PART) for each in _BREAKS)
        end = next((place for place in places if place > 0), start + _PART)
        pieces.append(text[start:end].strip("\n"))
        start = end
    pieces.append(text[start:].strip("\n"))
    for giver, taker in permutations(range(min(len(pieces), _MOST_WITH_FOOTNOTES)), 2):
        given, taken = handed_over(pieces[giver], pieces[taker])
        if len(taken) <= _WITH_FOOTNOTES:
            pieces[giver], pieces[taker] = given, taken
    return pieces


def _linked(pieces: list[str], names: list[str]) -> list[str]:
    linked = []
    for number, piece in enumerate(pieces):
        before = [f"Continued from {link_to(names[number - 1])}."] if number else []
        after = [f"Continued in {link_to(names[number + 1])}."] if pieces[number + 1 :] else []
        linked.append("\n\n".join([*before, piece, *after]))
    return linked
