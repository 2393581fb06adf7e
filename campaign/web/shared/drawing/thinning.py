"""Choosing which points of a long history a chart draws."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import ceil
from typing import Any, NamedTuple

from campaign.visible.scores import Scores, Step


class Place(NamedTuple):
    step: Step
    x: float


def thinned(steps: Sequence[Step], evenly: int, largest: int) -> list[Place]:
    """Marked steps, the `largest` each way, and `evenly` more."""
    scores, last = aligned(steps), len(steps) - 1
    wanted = {
        *range(0, len(steps), ceil(len(steps) / evenly) or 1),
        *(place for place, step in enumerate(steps) if step.mark),
        *range(len(steps))[-1:],
        *_largest_steps(steps, scores, largest),
    }
    return [
        Place(
            step._replace(before=scores[step.before], after=scores[step.after]),
            100 * place / (last or 1),
        )
        for place in sorted(wanted)
        for step in [steps[place]]
    ]


def aligned(steps: Sequence[Step]) -> dict[Scores, Scores]:
    """These steps' scores under the last one's labels, since a change of rules can alter them.

    A score that was added runs level until its first point.
    """
    labels = [label for label, _ in steps[-1].after] if steps else []
    distinct = dict.fromkeys(scores for step in steps for scores in (step.before, step.after))
    named = {scores: _renamed(scores, labels) for scores in distinct}
    first = {label: value for each in reversed(named.values()) for label, value in each.items()}
    return {
        scores: tuple((label, values.get(label, first[label])) for label in labels)
        for scores, values in named.items()
    }


def _renamed(scores: Scores, labels: Sequence[str]) -> dict[str, Any]:
    """A score that has gone, where a new one now stands in the same list, has been renamed."""
    values = {score[0]: score[1] for score in scores}
    if len(scores) == len(labels):
        for (old, value), new in zip(scores, labels, strict=True):
            if old not in labels:
                values.setdefault(new, value)
    return values


def _largest_steps(made: Sequence[Step], scores: dict[Scores, Scores], count: int) -> Iterator[int]:
    # Steps repeat, so each kind is numbered, and measured once.
    kinds: dict[tuple[Scores, Scores], int] = {}
    steps = [kinds.setdefault((step.before, step.after), len(kinds)) for step in made]
    moves = [
        [new - old for (_, old), (_, new) in zip(scores[a], scores[b], strict=True)]
        for a, b in kinds
    ]
    for direction in (-1, 1):
        size = [max(direction * move for move in each) for each in moves]
        sizes = [size[kind] for kind in steps]
        yield from nlargest(count, range(len(steps)), key=sizes.__getitem__)
