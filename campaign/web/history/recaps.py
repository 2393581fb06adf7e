"""One game session's recap: what it cost each character, and its scenes."""

from dataclasses import dataclass
from heapq import merge
from itertools import islice
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from campaign.models import Event
from campaign.visible import timeline
from campaign.visible.events import SeenEvent, for_reading, see
from campaign.visible.scenes import Scene, scenes_of
from campaign.visible.scores import points_of_each
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.thinning import Scores, aligned
from mechanics.wording import number

_MOST_EVENTS = 1000


class Shift(NamedTuple):
    label: str
    before: str
    after: str


class Cost(NamedTuple):
    name: str
    shifts: list[Shift]


@dataclass(frozen=True)
class Recap:
    number: int
    ending: SeenEvent | None
    costs: list[Cost]
    scenes: list[Scene]
    is_cut: bool


def recap(viewer: Viewer, session: int) -> Recap:
    events = _story(viewer, session)
    ending = next(iter(timeline.endings(viewer, [session])), None)
    return Recap(
        session,
        see(viewer, ending) if ending else None,
        _costs(viewer, session),
        [
            scene
            for scene in scenes_of(viewer, events)
            if not (scene.is_bookkeeping or scene.void)
            and not (ending and scene.opening.id == ending.id)
        ],
        is_cut=len(events) == _MOST_EVENTS,
    )


def _story(viewer: Viewer, session: int) -> list[Event]:
    told = Q(kind__in=(Event.Kind.PLAY, Event.Kind.WRITING)) | ~Q(mark="")
    story = for_reading(viewer.events()).filter(told, undone=False, struck=False).order_by("seq")
    # Apart, so that each has an index to use.
    during = story.filter(about_session=None, session=session, in_downtime=False)
    about = story.filter(about_session=session)
    found = merge(during[:_MOST_EVENTS], about[:_MOST_EVENTS], key=lambda event: event.seq)
    return list(islice(found, _MOST_EVENTS))


def _costs(viewer: Viewer, session: int) -> list[Cost]:
    seqs = viewer.campaign.events.filter(session=session).order_by("seq").values("seq")
    points = points_of_each(viewer).order_by("-seq")
    during = points.filter(
        seq__gte=seqs[:1], seq__lte=seqs.reverse()[:1], session=session, event__in_downtime=False
    )
    characters = (
        viewer.characters()
        .alias(began=Subquery(during.reverse().values("seq")[:1]))
        .annotate(
            before=Subquery(points.filter(seq__lt=OuterRef("began")).values("scores")[:1]),
            first=Subquery(during.reverse().values("scores")[:1]),
            last=Subquery(during.values("scores")[:1]),
        )
        .order_by("order")
    )
    return [
        Cost(name, shifts)
        for name, before, first, last in characters.values_list("name", "before", "first", "last")
        if last and (shifts := _shifts(before or first, last))
    ]


def _shifts(before: Scores, after: Scores) -> list[Shift]:
    return [
        Shift(label, number(old), number(new))
        for (label, old), (_, new) in zip(*aligned([before, after]), strict=True)
        if old != new
    ]
