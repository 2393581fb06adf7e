"""Choosing which points of a long history a chart draws."""

import json
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.models import ChartPoint

Scores = Sequence[Sequence[Any]]


class Place(NamedTuple):
    point: ChartPoint
    before: Scores
    x: float


def thinned(points: QuerySet[ChartPoint], evenly: int, largest: int) -> tuple[list[Place], int]:
    """Marked points, the `largest` steps each way, and `evenly` more. Also how many that omits."""
    # As text, since scores repeat: parsing each point's would take most of the page's time.
    listed = points.order_by("seq").values_list("seq", "mark", Cast("scores", TextField()))
    found = [row for row in listed if row[2] != "[]"]
    texts = [text for _, _, text in found]
    distinct = [*dict.fromkeys(texts), *texts[-1:]]
    scores = dict(zip(distinct, aligned([json.loads(text) for text in distinct]), strict=True))
    last = len(found) - 1
    wanted = {
        *range(0, len(found), ceil(len(found) / evenly) or 1),
        *(place for place, (_, mark, _) in enumerate(found) if mark or place == last),
        *_largest_steps(texts, scores, largest),
    }
    places = {found[place][0]: place for place in wanted}
    rows = points.filter(seq__in=places).select_related("event").defer("event__changes")
    kept = [
        Place(point, scores[texts[max(0, place - 1)]], 100 * place / (last or 1))
        for point in rows.order_by("seq")
        for place in [places[point.seq]]
    ]
    for each in kept:
        each.point.scores = scores[texts[places[each.point.seq]]]
    return kept, len(found) - len(kept)


def aligned(series: Sequence[Scores]) -> list[Scores]:
    """Each with the scores of the last, since a change of rules can add, rename or remove some.

    A score that was added runs level until its first point.
    """
    labels = [label for label, _ in series[-1]] if series else []
    named = [_renamed(scores, labels) for scores in series]
    first = {label: value for scores in reversed(named) for label, value in scores.items()}
    return [[(label, scores.get(label, first[label])) for label in labels] for scores in named]


def _renamed(scores: Scores, labels: Sequence[str]) -> dict[str, Any]:
    """A score that has gone, where a new one now stands in the same list, has been renamed."""
    values = {score[0]: score[1] for score in scores}
    if len(scores) == len(labels):
        for (old, value), new in zip(scores, labels, strict=True):
            if old not in labels:
                values.setdefault(new, value)
    return values


def _largest_steps(texts: Sequence[str], scores: dict[str, Scores], count: int) -> Iterator[int]:
    steps = list(pairwise(texts))
    moves = {
        (a, b): [new - old for (_, old), (_, new) in zip(scores[a], scores[b], strict=True)]
        for a, b in set(steps)
    }
    for direction in (-1, 1):
        size = {step: max(direction * move for move in each) for step, each in moves.items()}
        sizes = [size[step] for step in steps]
        yield from (at + 1 for at in nlargest(count, range(len(steps)), key=sizes.__getitem__))
