from dataclasses import replace
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.play import stamps
from campaign.visible import timeline as pages
from campaign.visible.campaigns import see_campaign
from campaign.visible.known import known_to
from campaign.visible.page_search import first_found
from campaign.visible.search import characters_matching
from campaign.visible.viewer import Viewer, for_passing_on
from campaign.web.history import recaps
from campaign.web.history.cost_card import cost_card
from campaign.web.history.forms import FilterForm
from campaign.web.history.previously import to_read_aloud
from campaign.web.shared.drawing.chapters import chapters
from campaign.web.shared.http.guards import Request, member_view


@member_view
def timeline(request: Request, viewer: Viewer, character_id: UUID | None = None) -> HttpResponse:
    known = known_to(viewer)
    names = {UUID(id): character.name for id, character in known.state.characters.items()}
    if character_id and character_id not in names:
        raise Http404
    form = FilterForm(request.GET, list(names.items()))
    page, filters = pages.ScenePage([], None), pages.Filters()
    if form.is_valid():
        filters, given = form.filters(), form.cleaned_data
        filters = replace(filters, character=character_id or filters.character)
        page = pages.scene_page(viewer, filters, before=given["before"], through=given["through"])
        if filters == pages.Filters() and not given["before"]:
            stamps.mark_read(viewer)
    older = request.htmx.target == "older"
    only_a_search = (
        filters.search
        and filters == pages.Filters(search=filters.search)
        and not form.data.get("before")
    )
    context = {
        "form": form,
        "found": characters_matching(viewer, filters.search) if only_a_search else [],
        "found_pages": first_found(viewer, filters.search) if only_a_search else [],
        "of": names.get(character_id) if character_id else "",
        "filtered": replace(filters, character=None if character_id else filters.character)
        != pages.Filters(),
        "page": page,
        "chapters": chapters(viewer, page.scenes),
        "folds": not (filters.kind or filters.search),
        "continues": older and request.GET.get("chapter"),
        "played": {view.character_id for view in known.characters if known.plays(view)},
    }
    return render(request, "history/_older.html" if older else "history/timeline.html", context)


@member_view
def recap(request: Request, viewer: Viewer, number: int) -> HttpResponse:
    _require_session(viewer, number)
    context = {
        "recap": recaps.recap(viewer, number),
        "campaign": see_campaign(viewer),
        "subject": f"session-{number}",
    }
    return render(request, "history/recap.html", context)


@member_view
def previously(request: Request, viewer: Viewer, number: int) -> HttpResponse:
    """It is read out and passed on, so even the GM's has only what everyone may read."""
    _require_session(viewer, number)
    anyone = for_passing_on(viewer)
    public = recaps.recap(anyone, number, numbers=False)
    context = {
        "number": number,
        "paragraphs": to_read_aloud(public),
        "card": cost_card(anyone, public),
    }
    return render(request, "history/previously.html", context)


@member_view
def card(request: Request, viewer: Viewer, number: int) -> HttpResponse:
    _require_session(viewer, number)
    anyone = for_passing_on(viewer)
    if (laid_out := cost_card(anyone, recaps.recap(anyone, number, numbers=False))) is None:
        raise Http404
    return render(request, "history/card.svg", {"card": laid_out}, "image/svg+xml; charset=utf-8")


def _require_session(viewer: Viewer, number: int) -> None:
    if not 1 <= number <= viewer.campaign.session:
        raise Http404
