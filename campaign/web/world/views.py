"""Reading the world."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.models import Page
from campaign.models.pages import PAGE_NAME_LIMIT
from campaign.text.wiki_links import link_to
from campaign.visible import links, pages, seers
from campaign.visible.bond_history import moments
from campaign.visible.known import known_to
from campaign.visible.page_search import found_among, pages_matching
from campaign.visible.pictures import gallery
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.bound import bound_to
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.world.mentions import mentions_of

_ON_A_PAGE = 60
_PLURALS = {
    "person": "People",
    "place": "Places",
    "group": "Groups",
    "thing": "Things",
    "handout": "Handouts",
}


@member_view
def world(request: Request, viewer: Viewer) -> HttpResponse:
    search, kind = request.GET.get("q", "").strip(), request.GET.get("kind", "")
    rows = pages_matching(viewer, search) if search else pages.by_name(pages.worth_listing(viewer))
    counts = dict(rows.order_by().values_list("kind").annotate(Count("id")))
    if kind in _PLURALS:
        rows = rows.filter(kind=kind)
    paging = Paginator(rows, _ON_A_PAGE).get_page(request.GET.get("page"))
    shown = rows[max(paging.start_index() - 1, 0) : paging.end_index()]
    context = {
        "search": search,
        "kind": kind if kind in _PLURALS else "",
        "kinds": [(key, label, counts[key]) for key, label in _PLURALS.items() if key in counts],
        "total": sum(counts.values()),
        "found": found_among(viewer, shown, search),
        "paging": paging,
        "has_deleted": pages.deleted(viewer).exists(),
    }
    return render(request, "world/world.html", context)


@member_view
def page(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    row = pages.page(viewer, page_id)
    may_edit = pages.may_edit(viewer, row)
    if may_edit:
        row.text = links.text_to_edit(viewer, row)
    bound = bound_to(known_to(viewer), row.id)
    context = {
        "page": pages.see(viewer, row),
        "gallery": gallery(viewer, row.id),
        "bound": bound,
        "moments": moments(viewer, bound.ties),
        "may_mark": viewer.is_gm and bool(row.kind == Page.Kind.PERSON or row.fate or bound.ties),
        "readers": pages.readers_in_words(viewer, row)
        if row.audience != Page.Audience.EVERYONE
        else "",
        "may_edit": may_edit,
        "may_vary": seers.is_offered(viewer, row),
        "may_delete": viewer.controls(row.keeper_id),
        "mentions": mentions_of(
            viewer, row, request.GET.get("mentions"), every_page="every_page" in request.GET
        ),
    }
    return render(request, "world/page.html", context)


@member_view
def deleted(request: Request, viewer: Viewer) -> HttpResponse:
    rows = pages.by_name(pages.deleted(viewer))
    return render(request, "world/deleted.html", {"pages": pages.listed(rows)})


@member_view
def names(request: Request, viewer: Viewer) -> HttpResponse:
    """What links.js suggests after `[[`."""
    found = links.suggestions(viewer, request.GET.get("q", "")[:PAGE_NAME_LIMIT])
    listed = [{"name": each.name, "kind": each.kind, "link": link_to(each.name)} for each in found]
    return JsonResponse({"names": listed})
