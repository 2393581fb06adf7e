"""Two people's changes to one text, put together line by line so that neither loses a word."""

from collections import defaultdict
from itertools import pairwise

from campaign.text.comparing import in_common


def merged(base: str, mine: str, theirs: str, *, while_typing: bool = False) -> str:
    """A line that either took out is gone. One that both rewrote is there in both versions.

    Of a text that is saved `while_typing`, `theirs` may hold an earlier part of `mine`.
    """
    if theirs in (base, mine):
        return mine
    lines = base.split("\n")
    (my_kept, my_added), (their_kept, their_added) = (_changes(lines, t) for t in (mine, theirs))
    both, result = _both_as_typed if while_typing else _both, []
    for place in range(len(lines) + 1):
        result += both(their_added[place], my_added[place])
        if place in my_kept and place in their_kept:
            result.append(lines[place])
    return "\n".join(result)


def clash(base: str, mine: str, theirs: str) -> bool:
    """Whether both changed the same line, each in their own way."""
    lines = base.split("\n")
    my_edits, their_edits = (_edits(lines, text) for text in (mine, theirs))
    touched = {
        place for old, new in my_edits.items() if their_edits.get(old) != new for place in old
    }
    return any(not touched.isdisjoint(old) for old in their_edits)


def _edits(base: list[str], text: str) -> dict[tuple[int, ...], list[str]]:
    """The places of each run of the base's lines that is gone, and the lines that replace it."""
    kept, added = _changes(base, text)
    runs = (
        range(last + 1, following) for last, following in pairwise([-1, *sorted(kept), len(base)])
    )
    return {tuple(run): added[run.start] for run in runs if run}


def _changes(base: list[str], text: str) -> tuple[set[int], dict[int, list[str]]]:
    """Which of the base's lines are kept, and the new lines that come before each."""
    lines = text.split("\n")
    pairs = in_common(base, lines)
    added: dict[int, list[str]] = defaultdict(list)
    for (was, now), (_, following) in pairwise([(-1, -1), *pairs, (len(base), len(lines))]):
        added[was + 1] = lines[now + 1 : following]
    return {was for was, _ in pairs}, added


def _both(theirs: list[str], mine: list[str]) -> list[str]:
    """Each run of new lines stays whole, unless the other already has all of it."""
    for longer, shorter in ((theirs, mine), (mine, theirs)):
        if "\n".join(["", *shorter, ""]) in "\n".join(["", *longer, ""]):
            return longer
    return [*theirs, *mine]


def _both_as_typed(theirs: list[str], mine: list[str]) -> list[str]:
    """A save whose answer was lost comes again, perhaps with its last line typed further."""
    same = 0
    while same < min(len(theirs), len(mine)) and theirs[same] == mine[same]:
        same += 1
    shared, their_rest, my_rest = mine[:same], theirs[same:], mine[same:]
    for first, second in ((my_rest, their_rest), (their_rest, my_rest)):
        if first and second and second[0] and first[0].startswith(second[0]):
            return [*shared, *first, *second[1:]]
    return [*shared, *_both(their_rest, my_rest)] if any(shared) else _both(theirs, mine)
