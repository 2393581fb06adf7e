"""How scores moved, as one viewer may see it.

A step starts where its score truly stood, so that it never takes in a secret one before it.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, OuterRef, QuerySet, Subquery, TextField, Value, When
from django.db.models.functions import Cast

from campaign.models import Bond, Character, ChartPoint
from campaign.store import strike_marks
from campaign.visible.viewer import Viewer

Scores = tuple[tuple[str, Any], ...]


class Step(NamedTuple):
    """What one event did to a character's scores, or to a bond's strength."""

    seq: int
    session: int
    mark: str
    before: Scores
    after: Scores
    set_aside: bool
    """It was struck, or it corrects something that was."""
    readable: bool


def steps_of(viewer: Viewer, character: Character, bond: Bond | None = None) -> list[Step]:
    """Oldest first. A mistake that was put right before anything else moved leaves no step."""
    if viewer.veiled and bond is None:  # Hiding a game's scores leaves those of bonds in view.
        return []
    points = ChartPoint.objects.filter(character=character, bond=bond)
    return _story(_rows(viewer, points), strike_marks.set_aside(viewer.campaign))


def steps_of_each(viewer: Viewer, characters: Sequence[Character]) -> dict[UUID, list[Step]]:
    """As `steps_of`, by character, in the same queries for any number of them."""
    rows: dict[UUID, list[Any]] = {each.id: [] for each in characters}
    if not viewer.veiled:
        points = ChartPoint.objects.filter(character__in=rows, bond=None)
        for character_id, *row in _rows(viewer, points, "character"):
            rows[character_id].append(row)
    aside = strike_marks.set_aside(viewer.campaign)
    return {id: _story(own, aside) for id, own in rows.items()}


def steps_in_session(viewer: Viewer, session: int) -> list[tuple[UUID, str, list[Step]]]:
    """Each character's id and name, with the steps of the story that this game session made."""
    seqs = viewer.campaign.events.filter(session=session).order_by("seq").values("seq")
    points = ChartPoint.objects.filter(campaign=viewer.campaign.id, bond=None)
    during = points.filter(
        seq__gte=seqs[:1], seq__lte=seqs.reverse()[:1], session=session, event__in_downtime=False
    )
    rows: dict[UUID, list[Any]] = defaultdict(list)
    for character_id, *row in _rows(viewer, during, "character"):
        rows[character_id].append(row)
    if viewer.veiled or not rows:
        return []
    first = min(own[0][0] for own in rows.values())
    earlier = ChartPoint.objects.filter(character=OuterRef("id"), bond=None, seq__lt=first)
    characters = viewer.characters().filter(id__in=rows).order_by("order")
    opening = Subquery(earlier.order_by("-seq").values(text=Cast("scores", TextField()))[:1])
    aside = strike_marks.set_aside(viewer.campaign)
    return [
        (id, name, [s for s in _steps(rows[id], before, aside) if s.readable and not s.set_aside])
        for id, name, before in characters.values_list("id", "name", opening)
    ]


def _rows(viewer: Viewer, points: QuerySet[ChartPoint], *first: str) -> Iterable[Any]:
    """The `first` columns, then those from which `_steps` makes a step."""
    own = viewer.audiences.of_chart_points()
    # As text, since Django would convert a boolean in each of thousands of rows.
    secret = Case(*[When(~own, then=Value("secret"))] if own else [], default=Value(""))
    scores = Cast("scores", TextField())
    return points.order_by("seq").values_list(*first, "seq", "session", "mark", scores, secret)


def _story(rows: Iterable[Sequence[Any]], aside: set[int]) -> list[Step]:
    return [step for step in _without_cancelled(_steps(rows, None, aside)) if step.readable]


def _steps(rows: Iterable[Sequence[Any]], before: str | None, aside: set[int]) -> Iterator[Step]:
    # Scores repeat, and parsing each point's would take most of a long chart's time.
    parsed: Callable[[str], Scores] = cache(lambda text: tuple(map(tuple, json.loads(text))))
    last = parsed(before) if before else None
    for seq, session, mark, text, secret in rows:
        if after := parsed(text):
            yield Step(seq, session, mark, last or after, after, seq in aside, not secret)
            last = after


def _without_cancelled(steps: Iterable[Step]) -> Iterator[Step]:
    for set_aside, group in groupby(steps, lambda step: step.set_aside):
        run = list(group)
        if not set_aside:
            yield from run
        elif run[0].before != run[-1].after:
            yield from (step for step in run if step.before != step.after)
