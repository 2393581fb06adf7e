"""What sets each disorder off, and when it last did. Only a GM reads any of it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Disorder, Event, Link, PageName, PlannedScene
from campaign.text.phrases import pattern_of, phrases_in
from campaign.text.searching import fold
from campaign.text.wiki_links import as_labels, key_of, label_of, links_in, replace_links
from campaign.visible.action_links import ActionLinks
from campaign.visible.known import KnownState
from campaign.visible.links import leads
from campaign.visible.viewer import Viewer
from mechanics import state
from mechanics.engine.reacting import reaction_to
from mechanics.state import Phase
from mechanics.view import AnyView

QUIET_SESSIONS = 3
_NARRATION = Q(by_gm=True, kind=Event.Kind.WRITING, character=None) | Q(action=Event.SET_SCENE)


class Cue(NamedTuple):
    """A disorder that is coming up, and what the GM can do about it."""

    id: UUID
    character_id: str
    character: str
    disorder: str
    cause: str
    action: str
    url: str
    """Both are empty if the game has no action for it, or none that can be taken now."""


class _Cause(NamedTuple):
    """One of a trigger's phrases or links."""

    label: str
    pattern: re.Pattern[str]
    target: UUID | None = None


@dataclass(frozen=True)
class _Trigger:
    row: Disorder
    view: AnyView
    causes: list[_Cause]

    @property
    def held(self) -> state.Disorder:
        return next(each for each in self.view.disorders if each.id == str(self.row.id))

    @property
    def tellings(self) -> dict[str, str]:
        """The key of each fact that shows it coming up, by the action that reports it."""
        own = (each for each in self.view.ruleset.reactions if each.is_for(self.row.key))
        return {each.action: each.telling for each in own if each.telling}

    def cue(self, causes: Iterable[_Cause]) -> Cue:
        row, character = self.row, self.view.character
        label = url = ""
        if reaction := reaction_to(self.view, self.held):
            form = ActionLinks(row.campaign_id, reaction.action, character.id).form
            label = self.view.ruleset.actions[reaction.action].label
            url = f"{form}?trigger={row.id}"
        cause = ", ".join(each.label for each in causes)
        return Cue(row.id, character.id, character.name, row.name, cause, label, url)

    def is_told_by(self, event: Event) -> bool:
        telling, name = self.tellings.get(event.action), self.row.name
        return event.character_id == self.row.character_id and any(
            fact["key"] == telling and fact["data"].get("disorder", name) == name
            for fact in event.facts
        )


class Triggers:
    """The triggers at the table. Any number of texts cost the same few queries."""

    def __init__(self, known: KnownState) -> None:
        known.viewer.require_gm()
        self._known, self._gm = known, known.viewer

    def cues(self, text: str, source: UUID | None, page: UUID | None = None) -> list[Cue]:
        """`source` is the id of the text's owner, and `page` one that it shows or is about."""
        if not self._all:
            return []
        words = fold(f"{as_labels(text)}\n{' '.join(link['name'] for link in links_in(text))}")

        def is_there(cause: _Cause) -> bool:
            if cause.target and (cause.target == page or (source, cause.target) in self._links):
                return True
            return bool(cause.pattern.search(words))

        found = ((each, list(filter(is_there, each.causes))) for each in self._all)
        return [each.cue(causes) for each, causes in found if causes]

    def just_narrated(self) -> list[Cue]:
        """The cues in the GM's newest words of this game session, unless a scene said them."""
        table = self._known.state.table
        if not self._all or table.phase is not Phase.SESSION:
            return []
        last = self._since(table.session).filter(_NARRATION).order_by("-seq").first()
        if last is None or last.action == Event.SET_SCENE:
            return []
        return self.cues(f"{last.title}\n{last.text}", last.id)

    def dormant(self) -> list[Cue]:
        """The triggers that have not come up in the last few whole game sessions, or since."""
        table = self._known.state.table
        first = table.session - (table.phase is Phase.SESSION) - QUIET_SESSIONS + 1
        old = [
            each
            for each in self._all
            if max(each.row.came_up_in, each.row.caused_by.session) < first
        ]
        if not old:
            return []
        recent = self._since(first)
        came_up = {cue.id for cues in self._cues_in(recent) for cue in cues}
        actions = {action for each in old for action in each.tellings}
        taken = list(recent.filter(action__in=actions).only("character", "action", "facts"))
        return [
            each.cue(each.causes)
            for each in old
            if each.row.id not in came_up and not any(map(each.is_told_by, taken))
        ]

    def _since(self, session: int) -> QuerySet[Event]:
        return self._gm.events().filter(
            session__gte=session, undone=False, struck=False, withdrawn=False
        )

    def _cues_in(self, events: QuerySet[Event]) -> Iterable[list[Cue]]:
        for id, title, text in events.filter(_NARRATION).values_list("id", "title", "text"):
            yield self.cues(f"{title}\n{text}", id)
        played = PlannedScene.objects.filter(id__in=events.values("submission__planned_scene"))
        for scene in played:
            yield self.cues(
                f"{scene.title}\n{scene.text}\n{scene.notes}", scene.id, scene.handout_id
            )

    @cached_property
    def _all(self) -> list[_Trigger]:
        views = {
            UUID(view.character.id): view
            for view in self._known.characters
            if view.disorders and not (view.character.left or view.character.away)
        }
        if not views:
            return []
        ids = [each.id for view in views.values() for each in view.disorders]
        held = disorders(self._gm).filter(id__in=ids).exclude(trigger="")
        rows = list(held.select_related("caused_by").order_by("character__order", "order"))
        linked = [row.id for row in rows if "[[" in row.trigger]
        found = leads(self._gm, linked) if linked else {}
        names = _names_of({each.id for each in found.values() if each})

        def link_cause(row: Disorder, link: re.Match[str]) -> _Cause:
            if to := found.get((row.id, key_of(link["name"]))):
                return _Cause(to.name, pattern_of([to.name, *names.get(to.id, ())]), to.id)
            return _Cause(label_of(link), pattern_of([link["name"]]))

        def causes(row: Disorder) -> list[_Cause]:
            phrases = phrases_in(replace_links(row.trigger, lambda link: ","))
            return [
                *(_Cause(each, pattern_of([each])) for each in phrases),
                *(link_cause(row, link) for link in links_in(row.trigger)),
            ]

        return [_Trigger(row, views[row.character_id], causes(row)) for row in rows]

    @cached_property
    def _links(self) -> set[tuple[UUID | None, UUID]]:
        """Each text that links to a trigger's page or character, with which that is."""
        targets = {cause.target for each in self._all for cause in each.causes if cause.target}
        rows = Link.objects.filter(Q(page__in=targets) | Q(character__in=targets))
        return {
            (source, page or character)
            for source, page, character in rows.values_list("source", "page", "character")
        }


def disorders(gm: Viewer) -> QuerySet[Disorder]:
    gm.require_gm()
    return Disorder.objects.filter(campaign=gm.campaign.id, active=True, undone=False)


def disorder(gm: Viewer, id: UUID) -> Disorder:
    return get_object_or_404(disorders(gm), id=id)


def written_for(viewer: Viewer, character_id: UUID) -> dict[str, str]:
    """The character's triggers as they were typed, by disorder. A player gets none."""
    if not viewer.is_gm:
        return {}
    rows = disorders(viewer).filter(character=character_id).values_list("id", "trigger")
    return {str(id): trigger for id, trigger in rows}


def _names_of(pages: Collection[UUID]) -> dict[UUID, list[str]]:
    names: dict[UUID, list[str]] = {}
    for page, key in PageName.objects.filter(page__in=pages).values_list("page", "key"):
        names.setdefault(page, []).append(key)
    return names
