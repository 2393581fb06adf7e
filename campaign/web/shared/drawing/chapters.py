"""Scenes or events under the heading of their game session or downtime."""

from collections.abc import Sequence
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from campaign.visible.events import SeenEvent, period
from campaign.visible.scenes import Scene
from campaign.visible.timeline import titles_by_session
from campaign.visible.viewer import Viewer

Told = TypeVar("Told", Scene, SeenEvent)


class Chapter(NamedTuple, Generic[Told]):
    """A game session, or the downtime after it."""

    session: int
    in_downtime: bool
    title: str
    contents: Sequence[Told]
    undone: bool
    """The start of its game session was undone."""

    @property
    def has_recap(self) -> bool:
        return self.session > 0 and not (self.in_downtime or self.undone)

    @property
    def heading(self) -> str:
        return period(self.session, self.in_downtime) + (" (undone)" if self.undone else "")


def chapters(viewer: Viewer, told: Sequence[Told]) -> list[Chapter[Told]]:
    titles = dict(titles_by_session(viewer)) if told else {}
    return [
        Chapter(
            session,
            in_downtime,
            "" if in_downtime else titles.get(session, ""),
            list(group),
            undone=session > viewer.campaign.session,
        )
        for (session, in_downtime), group in groupby(told, lambda e: (e.session, e.in_downtime))
    ]
