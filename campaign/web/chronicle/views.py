from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.models import Event
from campaign.play import chronicle as choices
from campaign.visible.book_links import links_of
from campaign.visible.viewer import Viewer
from campaign.web.chronicle.book import Book
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import done, page_of

_NOTICES = {
    Event.InChronicle.STARRED: "It is starred in the chronicle.",
    Event.InChronicle.LEFT_OUT: "It is left out of the chronicle.",
    Event.InChronicle.USUAL: "It has its usual place in the chronicle.",
}


def book_for(request: Request, viewer: Viewer, character_id: UUID | None) -> Book:
    """A hidden NPC has no arc that everyone may read."""
    of = viewer.character(character_id) if character_id else None
    own = request.GET.get("copy") == "mine" or bool(of and of.hidden)
    return Book(viewer, own=own, of=of, numbers="numbers" in request.GET)


def part_context(request: HttpRequest, book: Book) -> dict[str, Any]:
    """The context for `chronicle/_part.html`."""
    parts = {str(part.number): part for part in book.parts}
    if (part := parts.get(request.GET.get("part", "1"))) is None:
        raise Http404
    chapters = book.chapters(part)
    return {"book": book, "part": part, "chapters": chapters, "is_last": part is book.parts[-1]}


@member_view
def chronicle(request: Request, viewer: Viewer, character_id: UUID | None = None) -> HttpResponse:
    book = book_for(request, viewer, character_id)
    name, args = ("arc", [character_id]) if character_id else ("chronicle", [])
    choosing = viewer.is_gm and "choosing" in request.GET
    context = {
        **part_context(request, book),
        "is_published": links_of(viewer).exists(),
        "choosing": choosing,
        "left_out": book.left_out() if choosing else [],
        "epub_url": page_of(viewer, f"{name}_epub", *args),
        "markdown_url": page_of(viewer, f"{name}_markdown", *args),
    }
    return render(request, "chronicle/chronicle.html", context)


@require_POST
@gm_view
def place(request: Request, gm: Viewer, event_id: UUID, how: Event.InChronicle) -> HttpResponse:
    choices.place(gm, gm.event(event_id), how)
    return done(request, _NOTICES[how], page_of(gm, "chronicle"))
