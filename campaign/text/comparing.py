"""What two versions of a text have in common.

`difflib` can take minutes over a long, repetitive page, and these comparisons are made under the
campaign's lock. This is a patience diff, whose time grows little faster than the text.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

Span = tuple[int, int]

_DEEPEST = 4
_WORD_OR_MARK = re.compile(r"[A-Za-z]+|\S")


def in_common(old: Sequence[str], new: Sequence[str], depth: int = 0) -> list[tuple[int, int]]:
    """The place in `old` and in `new` of each item that stayed, in order."""
    head = _same_start(old, new)
    tail = _same_start(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    pairs = [(place, place) for place in range(head)]
    if depth < _DEEPEST and head < min(old_end, new_end):
        found = _anchors(old[head:old_end], new[head:new_end])
        anchors = [(head + was, head + now) for was, now in found]
        edges = [(head - 1, head - 1), *anchors, (old_end, new_end)] if anchors else []
        for (was, now), (next_was, next_now) in pairwise(edges):
            if next_was - was > 1 and next_now - now > 1:
                between = in_common(old[was + 1 : next_was], new[now + 1 : next_now], depth + 1)
                pairs += [(was + 1 + first, now + 1 + second) for first, second in between]
        pairs += anchors
    return sorted(pairs) + [(old_end + step, new_end + step) for step in range(tail)]


def followed(spans: Iterable[Span], old: str, new: str) -> dict[Span, Span]:
    """Where these stretches of `old` stand in `new`. Those that were reworded are left out."""
    before, after = (list(_WORD_OR_MARK.finditer(text)) for text in (old, new))
    old_words, new_words = ([word[0] for word in words] for words in (before, after))
    pairs = dict(in_common(old_words, new_words))
    # What is left on both sides may have been cut and pasted.
    taken = set(pairs.values())
    cut = [place for place in range(len(before)) if place not in pairs]
    pasted = [place for place in range(len(after)) if place not in taken]
    moved = in_common([old_words[each] for each in cut], [new_words[each] for each in pasted])
    pairs |= {cut[was]: pasted[now] for was, now in moved}

    starts = [word.start() for word in before]
    found = {}
    for start, end in spans:
        word = bisect_left(starts, start + 1) - 1
        if word in pairs:
            now = after[pairs[word]].start() + start - starts[word]
            if new.startswith(old[start:end], now):
                found[start, end] = (now, now + end - start)
    return found


def _same_start(old: Sequence[str], new: Sequence[str]) -> int:
    differences = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Items that each side has once. Failing those, the rest are paired in their order."""
    was, now = _places(old), _places(new)
    shared = [(was[item], now[item]) for item in was if item in now]
    unique = [(a, b) for a, b in shared if len(a) == len(b) == 1]
    pairs = sorted(pair for a, b in unique or shared for pair in zip(a, b, strict=False))
    return list(_longest_rising(pairs))[::-1]


def _places(items: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, item in enumerate(items):
        places[item].append(place)
    return places


def _longest_rising(pairs: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The most pairs whose second places are in order too, last first."""
    lowest_ends: list[int] = []
    lengths = []
    for _, place in pairs:
        lengths.append(bisect_left(lowest_ends, place))
        lowest_ends[lengths[-1] : lengths[-1] + 1] = [place]
    wanted = len(lowest_ends) - 1
    for pair, length in zip(pairs[::-1], lengths[::-1], strict=True):
        if length == wanted:
            wanted -= 1
            yield pair
