"""The GM's adventures, planned scenes and scratch pad, which no player sees."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Adventure, Event, PlannedScene
from campaign.visible import seers
from campaign.visible.clues import SeenClue, clues_of
from campaign.visible.known import KnownState
from campaign.visible.viewer import Viewer
from campaign.visible.visions import SeenVision
from mechanics.state import Phase


class SeenPlannedScene(NamedTuple):
    id: UUID
    title: str
    acts: bool
    rolls: bool
    played: bool
    text: str
    notes: str
    """Both as they were typed, for the `markdown` filter."""
    handout_id: UUID | None
    clues: Sequence[SeenClue]
    visions: tuple[SeenVision, ...]
    may_vary: bool
    what: str = ""
    problem: str = ""
    url: str = ""
    """The address of the form that changes it."""

    @property
    def has_words(self) -> bool:
        return bool(self.text or self.notes or self.handout_id or self.clues)


class AtTheTable(NamedTuple):
    """The adventure that is on the GM screen."""

    adventure: Adventure | None
    playing: SeenPlannedScene | None
    """The one that was played last in this game session, if it has words to look back at."""
    coming: list[SeenPlannedScene]
    others: list[SeenPlannedScene]
    clues: list[SeenClue]


def adventures(gm: Viewer) -> QuerySet[Adventure]:
    gm.require_gm()
    return Adventure.objects.filter(campaign=gm.campaign.id)


def adventure(gm: Viewer, id: UUID) -> Adventure:
    return get_object_or_404(adventures(gm), id=id)


def planned_scenes(gm: Viewer) -> QuerySet[PlannedScene]:
    gm.require_gm()
    return PlannedScene.objects.filter(campaign=gm.campaign.id)


def planned_scene(gm: Viewer, id: UUID) -> PlannedScene:
    return get_object_or_404(planned_scenes(gm), id=id)


def plays_of(gm: Viewer, scene: PlannedScene) -> list[list[Event]]:
    """The events that stand from each time that it was played, oldest first."""
    plays: dict[UUID, list[Event]] = {}
    for event in gm.events().filter(submission__planned_scene=scene, undone=False).order_by("seq"):
        plays.setdefault(event.submission_id, []).append(event)
    return list(plays.values())


def at_the_table(known: KnownState, count: int) -> AtTheTable:
    gm, table = known.viewer, known.state.table
    first = adventures(gm).values("id")[:1]
    rows = list(planned_scenes(gm).filter(adventure=first).select_related("adventure"))
    if not rows:
        return AtTheTable(None, None, [], [], [])
    clues = clues_of(gm, rows[0].adventure_id)
    seen = {row: see_scene(known, row, clues) for row in rows}
    last = (row for row in rows if row.playing_in == table.session and seen[row].has_words)
    playing = next(last, None) if table.phase is Phase.SESSION else None
    coming = [row for row in rows if not (row.fired or row.later)][:count]
    others = [row for row in rows if row != playing and row not in coming]
    return AtTheTable(
        rows[0].adventure,
        seen[playing] if playing else None,
        [seen[row] for row in coming],
        [seen[row] for row in sorted(others, key=lambda row: row.fired)],
        clues,
    )


def see_scene(
    known: KnownState, scene: PlannedScene, clues: Sequence[SeenClue]
) -> SeenPlannedScene:
    """`clues` are its adventure's."""
    action = known.state.ruleset.actions.get(scene.action)
    return SeenPlannedScene(
        scene.id,
        scene.title,
        acts=bool(scene.action),
        rolls=bool(action and action.rolls),
        played=scene.fired,
        text=scene.text,
        notes=scene.notes,
        handout_id=scene.handout_id,
        clues=[clue for clue in clues if clue.lies_in(scene.id)],
        visions=known.viewer.visions.beside(scene),
        may_vary=seers.is_offered(known.viewer, scene),
    )


def scratch_pad_of(gm: Viewer) -> str:
    gm.require_gm()
    return gm.campaign.scratch_pad
