"""Decorators that turn the ids in a URL into the asker's own draft, and a part of it."""

from functools import wraps
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404

from campaign.models import GameDraft
from campaign.text.paths import path_to
from campaign.web.game_editor.drafts import index_of
from campaign.web.game_editor.kinds import KINDS, Data, Kind
from campaign.web.shared.http.guards import PageView, Request
from campaign.web.shared.http.responses import go_to
from mechanics.errors import Refused


class Place(NamedTuple):
    draft: GameDraft
    kind: Kind
    id: str
    position: int

    @property
    def part(self) -> Data:
        part: Data = self.draft.content[self.kind.name][self.position]
        return part

    def url(self, name: str = "game_part") -> str:
        return path_to(name, self.draft.id, self.kind.name, self.id)


def draft_view(view: PageView) -> PageView:
    """Calls `view(request, draft, ...)`."""

    @wraps(view)
    def guarded(request: Request, draft_id: UUID, **kwargs: Any) -> HttpResponseBase:
        draft = get_object_or_404(request.user.game_drafts, id=draft_id)
        if "kind" in kwargs and kwargs["kind"] not in KINDS:
            raise Http404
        try:
            return view(request, draft, **kwargs)
        except Refused as refusal:
            return go_to(request, refusal.reason, path_to("game_draft", draft.id))

    return guarded


def part_view(view: PageView) -> PageView:
    """Calls `view(request, place)`."""

    @draft_view
    @wraps(view)
    def guarded(request: Request, draft: GameDraft, kind: str, part_id: UUID) -> HttpResponseBase:
        position = index_of(draft.content, KINDS[kind], str(part_id))
        if position is None:
            raise Http404
        return view(request, Place(draft, KINDS[kind], str(part_id), position))

    return guarded
