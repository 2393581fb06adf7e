"""Pages of history. Every query filters by audience first, and only then pages or counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, QuerySet

from campaign.models import Event
from campaign.text import searching
from campaign.visible import event_search, scenes
from campaign.visible.events import (
    EVERY_COMMENT,
    SeenEvent,
    for_reading,
    readable_among,
    see_with_replies,
    with_ids,
)
from campaign.visible.scenes import Scene
from campaign.visible.viewer import Viewer

PAGE = 50
LONG_PAGE = 100
_MOST_ON_A_LIVE_PAGE = 500
_EVENTS_IN_A_SCENE = 3
"""The usual number of events in a scene."""


@dataclass(frozen=True)
class Filters:
    character: UUID | None = None
    kind: str = ""
    session: int | None = None
    key_moments: bool = False
    search: str = ""

    @property
    def terms(self) -> list[str]:
        return searching.terms(self.search)

    @property
    def finds_nothing(self) -> bool:
        """A search for punctuation alone, which is not the same as no search."""
        return bool(self.search.strip()) and not self.terms


class Page(NamedTuple):
    events: list[SeenEvent]
    """Newest first."""
    cursor: UUID | None
    """Where the next page starts, if there is one."""


class ScenePage(NamedTuple):
    scenes: list[Scene]
    cursor: UUID | None


class _Window(NamedTuple):
    events: list[Event]
    beyond: list[Event]
    """The one after them, if there is any."""

    @property
    def cursor(self) -> UUID | None:
        return self.events[-1].id if self.beyond else None


def matching(viewer: Viewer, filters: Filters) -> QuerySet[Event]:
    """Newest first. Comments are drawn under their events, unless they are being looked for."""
    if filters.finds_nothing:
        return Event.objects.none()
    terms = filters.terms
    events = viewer.events()
    if filters.kind:
        events = events.filter(kind=filters.kind)
    elif not terms:
        events = events.exclude(kind=Event.Kind.COMMENT)
    if filters.character:
        events = events.filter(character=filters.character)
    if filters.session is not None:
        events = events.filter(session=filters.session)
    if filters.key_moments:
        events = events.exclude(mark="").filter(undone=False, struck=False)
    if not terms:
        return events.order_by("-seq")
    return event_search.with_terms(viewer, events, terms, filters.character)


def page(viewer: Viewer, filters: Filters, *, before: UUID | None = None, size: int = PAGE) -> Page:
    """The events older than `before`, with every comment: the API has no other way to those."""
    window = _window(viewer, filters, size, before)
    return Page(see_with_replies(viewer, window.events, comments=EVERY_COMMENT), window.cursor)


def scene_page(
    viewer: Viewer, filters: Filters, *, before: UUID | None = None, through: UUID | None = None
) -> ScenePage:
    """The scenes before an event; or, to refresh a page, the newest ones `through` its last.

    A scene is told whole, on the page that has the newest of its events that match.
    """
    window = _window(viewer, filters, _MOST_ON_A_LIVE_PAGE if through else PAGE, before, through)
    groups = _groups(viewer, filters, window, to_the_present=not (before or through))
    newest = window.events[0].seq if window.events else 0
    if before and (newer := [e.id for group in groups for e in group if e.seq > newest]):
        told = set(matching(viewer, filters).filter(id__in=newer).values_list("id", flat=True))
        groups = [group for group in groups if told.isdisjoint(each.id for each in group)]
    return ScenePage(scenes.see_scenes(viewer, groups[::-1]), window.cursor)


def lately(viewer: Viewer, count: int, character: UUID | None = None) -> list[Scene]:
    """The newest few scenes."""
    filters = Filters(character=character)
    window = _window(viewer, filters, _EVENTS_IN_A_SCENE * count)
    window = window._replace(events=scenes.in_the_newest(window.events, count))
    groups = _groups(viewer, filters, window, to_the_present=True)
    return scenes.see_scenes(viewer, scenes.latest(groups, count))


def scenes_after(viewer: Viewer, events: QuerySet[Event], after: UUID | None) -> ScenePage:
    """A page of the scenes that these readable events are in, oldest first."""
    if after:
        events = events.filter(seq__gt=viewer.place_of(after))
    window = _first(events.order_by("seq"), LONG_PAGE)
    return ScenePage(scenes.scenes_of(viewer, window.events), window.cursor)


def scenes_before(viewer: Viewer, events: QuerySet[Event], before: UUID | None) -> ScenePage:
    """The same, newest first. A comment brings the scene that it is drawn under."""
    if before:
        events = events.filter(seq__lt=viewer.place_of(before))
    window = _first(events.order_by("-seq"), LONG_PAGE)
    found = window.events
    told = {each.id: each for each in found if each.kind != Event.Kind.COMMENT}
    subjects = {each.about_id for each in found if each.kind == Event.Kind.COMMENT} - told.keys()
    more = [each for _, each in readable_among([viewer], with_ids(set(filter(None, subjects))))]
    return ScenePage(scenes.scenes_of(viewer, [*told.values(), *more])[::-1], window.cursor)


def _window(
    viewer: Viewer,
    filters: Filters,
    size: int,
    before: UUID | None = None,
    through: UUID | None = None,
) -> _Window:
    events = matching(viewer, filters)
    seq = "search__seq" if filters.terms else "seq"
    if before:
        events = events.filter(**{f"{seq}__lt": viewer.place_of(before)})
    if through:
        events = events.filter(**{f"{seq}__gte": viewer.place_of(through)})
    return _first(events, size)


def _first(events: QuerySet[Event], size: int) -> _Window:
    found = list(for_reading(events)[: size + 1])
    return _Window(found[:size], found[size:])


def _groups(
    viewer: Viewer, filters: Filters, window: _Window, *, to_the_present: bool
) -> list[list[Event]]:
    """Asked for one character or one kind, a scene leaves the others out."""
    whole: set[UUID] = set()
    if to_the_present and filters == Filters(character=filters.character):
        # The window skips nothing, so a scene that began inside it is whole.
        begun = {each.submission_id for each in window.events if not each.led_from_id}
        whole = begun - {each.submission_id for each in window.beyond}
    return scenes.grouped(
        each
        for each in scenes.with_their_scenes([viewer], window.events, whole)
        if filters.character in (None, each.character_id) and filters.kind in ("", each.kind)
    )


def endings(viewer: Viewer, sessions: Sequence[int]) -> list[Event]:
    """The events that ended this run of game sessions, which carry their titles and recaps."""
    # As a sum, which no index has, so that the database picks the one on the action.
    numbered = all_endings(viewer).alias(number=F("session") + 0)
    return list(for_reading(numbered.filter(number__range=(sessions[0], sessions[-1]))))


def all_endings(viewer: Viewer) -> QuerySet[Event]:
    return viewer.events().filter(action="end_session", undone=False).order_by("seq")


def titles_by_session(viewer: Viewer) -> QuerySet[Event, tuple[int, str]]:
    return all_endings(viewer).values_list("session", "title")
