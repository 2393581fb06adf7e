"""One game session's recap: what it cost each character, and its scenes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign.models import Event
from campaign.visible import scenes, timeline
from campaign.visible.events import SeenEvent, for_reading, see
from campaign.visible.scenes import Scene
from campaign.visible.scores import Step, steps_in_session
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.thinning import aligned
from mechanics.wording import number

_MOST_EVENTS = 1000


class Shift(NamedTuple):
    label: str
    runs: list[tuple[str, str]]
    """Each run's first and last value. There are several if the recap omits something between."""


class Cost(NamedTuple):
    character_id: UUID
    name: str
    shifts: list[Shift]


@dataclass(frozen=True)
class Recap:
    number: int
    ending: SeenEvent | None
    costs: list[Cost]
    scenes: list[Scene]
    is_cut: bool


def recap(viewer: Viewer, session: int, *, numbers: bool = True) -> Recap:
    events = _story(viewer, session)
    groups = scenes.grouped(scenes.with_their_scenes([viewer], events))
    own = [group for group in groups if _first_session(group) == session]
    ending = next(iter(timeline.endings(viewer, [session])), None)
    return Recap(
        session,
        see(viewer, ending) if ending else None,
        _costs(viewer, session),
        [
            scene
            for scene in scenes.see_scenes(viewer, own, numbers=numbers)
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


def _first_session(scene: Sequence[Event]) -> int:
    """A scene is in the recap of the first game session that it touches, whenever it ends."""
    told = (each for each in scene if each.about_session or not each.in_downtime)
    return next(each.about_session or each.session for each in told)


def _costs(viewer: Viewer, session: int) -> list[Cost]:
    found = (
        Cost(id, name, _shifts(steps)) for id, name, steps in steps_in_session(viewer, session)
    )
    return [cost for cost in found if cost.shifts]


def _shifts(steps: Sequence[Step]) -> list[Shift]:
    scores = aligned(steps)
    runs: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for step in steps:
        for (label, old), (_, new) in zip(scores[step.before], scores[step.after], strict=True):
            own = runs[label]
            if old != new:
                own.append((own.pop()[0] if own and own[-1][1] == old else old, new))
    return [
        Shift(label, moved)
        for label, own in runs.items()
        if (moved := [(number(old), number(new)) for old, new in own if old != new])
    ]
