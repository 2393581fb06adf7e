"""Clues: where they lie, which is the GM's secret, and what each member has learnt."""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Clue, Event
from campaign.visible.events import SeenEvent, for_reading, see
from campaign.visible.viewer import Viewer
from mechanics.state import Audience

MOST_LISTED = 500


class Place(NamedTuple):
    """A scene in which a clue lies."""

    id: UUID
    title: str
    played: bool


class SeenClue(NamedTuple):
    id: UUID
    text: str
    """The text as it was typed, for the `markdown` filter."""
    places: list[Place]
    known_to_all: bool
    holders: dict[UUID, str]
    """The name of each character who was told it alone."""

    @property
    def found(self) -> bool:
        return self.known_to_all or bool(self.holders)

    def lies_in(self, scene_id: UUID) -> bool:
        return any(place.id == scene_id for place in self.places)


class Learnt(NamedTuple):
    telling: SeenEvent
    source: SeenEvent | None
    """The words that opened the scene in which it was found."""

    @property
    def is_shared(self) -> bool:
        return self.telling.audience == Audience.EVERYONE


def clue(gm: Viewer, id: UUID) -> Clue:
    gm.require_gm()
    return get_object_or_404(Clue, campaign=gm.campaign.id, id=id)


def clues_of(gm: Viewer, adventure_id: UUID) -> list[SeenClue]:
    gm.require_gm()
    rows = Clue.objects.filter(campaign=gm.campaign.id, adventure=adventure_id)
    texts, places = {}, defaultdict(list)
    columns = ("id", "text", "scenes__id", "scenes__title", "scenes__fired")
    for id, text, *place in rows.order_by("order", "scenes__order").values_list(*columns):
        texts[id] = text
        if place[0]:
            places[id].append(Place._make(place))
    if not texts:
        return []
    known_to_all = set()
    holders: dict[UUID, dict[UUID, str]] = defaultdict(dict)
    told = tellings(gm).filter(clue__in=texts).order_by("seq")
    for id, audience, holder, name in told.values_list(
        "clue", "audience", "character", "character_name"
    ):
        if audience == Audience.EVERYONE:
            known_to_all.add(id)
        else:
            holders[id][holder] = gm.portrayal.name_of(holder, name)
    return [
        SeenClue(id, text, places[id], id in known_to_all, holders[id])
        for id, text in texts.items()
    ]


def tellings(viewer: Viewer) -> QuerySet[Event]:
    """The events that handed out a clue, still stand, and that the viewer may read."""
    return viewer.events().filter(
        action=Event.LEARN_CLUE, undone=False, struck=False, withdrawn=False
    )


def learnt(viewer: Viewer) -> list[Learnt]:
    """Newest first. A clue that everyone knows is listed once, from when it was first shared."""
    events = list(for_reading(tellings(viewer)).order_by("-seq")[:MOST_LISTED])
    opened_by = {event.follows_id for event in events}
    openings = viewer.events().filter(id__in=opened_by, undone=False, withdrawn=False)
    sources: dict[UUID | None, SeenEvent] = {
        event.id: see(viewer, event) for event in for_reading(openings)
    }
    shared = {event.text: event for event in events if event.audience == Audience.EVERYONE}
    return [
        Learnt(see(viewer, event), sources.get(event.follows_id))
        for event in events
        if shared.get(event.text, event) == event
    ]
