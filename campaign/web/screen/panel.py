"""The GM screen's side panel. The screen's query says what it shows, so a reload keeps that."""

from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, QueryDict

from campaign.visible import pages
from campaign.visible.characters import see_character
from campaign.visible.known import KnownState
from campaign.visible.planned_scenes import adventure
from campaign.visible.scenes import scenes_of
from campaign.visible.triggers import written_for
from campaign.web.screen.search import LONGEST_SEARCH, search
from campaign.web.shared.drawing.bound import bound_to
from campaign.web.shared.drawing.rulebook import rulebook
from mechanics.skills import skills_of

Shown = dict[str, Any]


class Panel(NamedTuple):
    query: str
    template: str
    shown: Shown


def panel_for(known: KnownState, query: QueryDict) -> Panel | None:
    if (kind := next((kind for kind in _KINDS if kind in query), None)) is None:
        return None
    value = query.get(kind, "")
    template, read = _KINDS[kind]
    try:
        shown = read(known, value)
    except Http404:
        template, shown = "_gone.html", {}
    return Panel(urlencode({kind: value}), f"screen/panel/{template}", shown)


def _page(known: KnownState, id: str) -> Shown:
    row = pages.page(known.viewer, _as_id(id))
    return {
        "page": pages.see(known.viewer, row),
        "pinned": row.pinned,
        "bound": bound_to(known, row.id),
    }


def _character(known: KnownState, id: str) -> Shown:
    row = known.viewer.character(_as_id(id))
    view = known.view.of(str(row.id))
    return {
        "character": see_character(known, view),
        "skills": [each for each in skills_of(view) if each.origin == "sheet"],
        "row": row,
        "triggers": written_for(known.viewer, row.id),
    }


def _event(known: KnownState, id: str) -> Shown:
    row = known.viewer.event(_as_id(id))
    [scene] = scenes_of(known.viewer, [row])
    return {"scene": scene, "id": row.id}


def _adventure(known: KnownState, id: str) -> Shown:
    return {"adventure": adventure(known.viewer, _as_id(id))}


def _rule(known: KnownState, anchor: str) -> Shown:
    for section in rulebook(known).sections:
        if section.anchor == anchor:
            return {"section": section}
    raise Http404


def _results(known: KnownState, typed: str) -> Shown:
    if len(typed) > LONGEST_SEARCH:
        return {"typed": typed, "too_long": LONGEST_SEARCH}
    return {"typed": typed, "groups": search(known, typed)}


def _as_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None


_KINDS: dict[str, tuple[str, Callable[[KnownState, str], Shown]]] = {
    "page": ("_page.html", _page),
    "character": ("_character.html", _character),
    "event": ("_event.html", _event),
    "adventure": ("_adventure.html", _adventure),
    "rule": ("_rule.html", _rule),
    "q": ("_results.html", _results),
}
