"""The GM's planned scenes and scratch pad, which no player sees."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import PlannedScene
from campaign.visible.known import KnownState
from campaign.visible.viewer import Viewer
from mechanics.state import Phase


class SeenPlannedScene(NamedTuple):
    id: UUID
    title: str
    acts: bool
    rolls: bool
    text: str
    notes: str
    """Both as they were typed, for the `markdown` filter."""
    handout_id: UUID | None
    what: str = ""
    problem: str = ""
    url: str = ""
    """Of the form that changes it."""

    @property
    def has_words(self) -> bool:
        return bool(self.text or self.notes or self.handout_id)


class AtTheTable(NamedTuple):
    playing: SeenPlannedScene | None
    """The one that was played last in this game session, if it has words to look back at."""
    coming: list[SeenPlannedScene]


def planned_scene(gm: Viewer, id: UUID) -> PlannedScene:
    return get_object_or_404(_scenes(gm), id=id)


def unplayed_scenes(known: KnownState) -> QuerySet[PlannedScene]:
    return _scenes(known.viewer).filter(fired=False)


def waiting_scenes(known: KnownState) -> list[PlannedScene]:
    """Without those that are left for a later game session."""
    return list(_scenes(known.viewer).filter(fired=False, later=False))


def at_the_table(known: KnownState, count: int) -> AtTheTable:
    table = known.state.table
    session = table.session if table.phase is Phase.SESSION else None
    wanted = Q(fired=False, later=False) | (Q(playing_in=session) if session else Q())
    scenes = _scenes(known.viewer).filter(wanted).order_by("-fired", "order")[: count + 1]
    played = (see_scene(known, scene) for scene in scenes if scene.fired)
    coming = [see_scene(known, scene) for scene in scenes if not scene.fired]
    return AtTheTable(next((each for each in played if each.has_words), None), coming[:count])


def see_scene(known: KnownState, scene: PlannedScene) -> SeenPlannedScene:
    action = known.state.ruleset.actions.get(scene.action)
    return SeenPlannedScene(
        scene.id,
        scene.title,
        acts=bool(scene.action),
        rolls=bool(action and action.rolls),
        text=scene.text,
        notes=scene.notes,
        handout_id=scene.handout_id,
    )


def scratch_pad_of(gm: Viewer) -> str:
    gm.require_gm()
    return gm.campaign.scratch_pad


def _scenes(gm: Viewer) -> QuerySet[PlannedScene]:
    gm.require_gm()
    return PlannedScene.objects.filter(campaign=gm.campaign.id)
